package pcsweep.core.linalg;

import static pcsweep.core.linalg.Lanes.PANEL;
import static pcsweep.core.linalg.Lanes.PANEL_BITS;
import static pcsweep.core.linalg.Lanes.SPECIES;
import static pcsweep.core.linalg.Lanes.WIDTH;
import static pcsweep.core.linalg.Lanes.load;
import static pcsweep.core.linalg.Lanes.splat;

import jdk.incubator.vector.FloatVector;

/** The matrix product, one register tile at a time. An instance holds one matrix's scratch. */
final class Product {
  /** 512-bit vectors come with 32 registers; the others with 16, which hold a tile of six rows. */
  private static final boolean TALL = WIDTH == 16;

  static final int TILE_ROWS = TALL ? 8 : 6;

  /**
   * {@code PANEL}, hidden from C2. When all rows' offsets are constants, JDK 25 merges their range
   * checks, hoists the loads above the arithmetic and, with 16 registers, spills: half the speed.
   */
  @SuppressWarnings("FieldCanBeFinal")
  private int opaquePanel = PANEL;

  private final float[] tile = new float[TILE_ROWS * PANEL];
  private final float[] squares = new float[PANEL];

  /**
   * c = keep · c + gain · a b, where a and c have {@code rows} padded rows and b has {@code bRows}.
   *
   * @return the sum of the squares of a b, each column's taken in float
   */
  double blend(
      float keep,
      float[] c,
      float gain,
      float[] a,
      float[] b,
      int rows,
      int bRows,
      int depth,
      int columns) {
    double total = 0;
    for (int column = 0; column < columns; column += PANEL) {
      int width = Math.min(PANEL, columns - column);
      for (int row = 0; row < rows; row += TILE_ROWS) {
        for (int lane = 0; lane < width; lane += 2 * WIDTH) {
          multiply(a, row * PANEL, rows * PANEL, b, column * bRows + lane, depth, lane);
        }
        store(keep, c, column * rows + row * PANEL, gain, width);
      }
      total += Elementwise.drain(squares);
    }
    return total;
  }

  /** Sums along k in order, so that every vector width gives the same bits. */
  private void multiply(float[] a, int aAt, int aPanel, float[] b, int bAt, int depth, int lane) {
    FloatVector zero = FloatVector.zero(SPECIES);
    FloatVector c00 = zero, c10 = zero, c20 = zero, c30 = zero;
    FloatVector c01 = zero, c11 = zero, c21 = zero, c31 = zero;
    FloatVector c40 = zero, c50 = zero, c60 = zero, c70 = zero;
    FloatVector c41 = zero, c51 = zero, c61 = zero, c71 = zero;
    int nextRow = TALL ? PANEL : opaquePanel;
    for (int k = 0; k < depth; k++) {
      FloatVector b0 = FloatVector.fromArray(SPECIES, b, bAt + k * PANEL);
      FloatVector b1 = FloatVector.fromArray(SPECIES, b, bAt + k * PANEL + WIDTH);
      int at = aAt + (k >> PANEL_BITS) * aPanel + (k & (PANEL - 1));
      FloatVector x = FloatVector.broadcast(SPECIES, a[at]);
      c00 = x.fma(b0, c00);
      c01 = x.fma(b1, c01);
      x = FloatVector.broadcast(SPECIES, a[at + nextRow]);
      c10 = x.fma(b0, c10);
      c11 = x.fma(b1, c11);
      x = FloatVector.broadcast(SPECIES, a[at + 2 * PANEL]);
      c20 = x.fma(b0, c20);
      c21 = x.fma(b1, c21);
      x = FloatVector.broadcast(SPECIES, a[at + nextRow + 2 * PANEL]);
      c30 = x.fma(b0, c30);
      c31 = x.fma(b1, c31);
      x = FloatVector.broadcast(SPECIES, a[at + 4 * PANEL]);
      c40 = x.fma(b0, c40);
      c41 = x.fma(b1, c41);
      x = FloatVector.broadcast(SPECIES, a[at + nextRow + 4 * PANEL]);
      c50 = x.fma(b0, c50);
      c51 = x.fma(b1, c51);
      if (TALL) {
        x = FloatVector.broadcast(SPECIES, a[at + 6 * PANEL]);
        c60 = x.fma(b0, c60);
        c61 = x.fma(b1, c61);
        x = FloatVector.broadcast(SPECIES, a[at + 7 * PANEL]);
        c70 = x.fma(b0, c70);
        c71 = x.fma(b1, c71);
      }
    }
    put(c00, c01, lane);
    put(c10, c11, lane + PANEL);
    put(c20, c21, lane + 2 * PANEL);
    put(c30, c31, lane + 3 * PANEL);
    put(c40, c41, lane + 4 * PANEL);
    put(c50, c51, lane + 5 * PANEL);
    if (TALL) {
      put(c60, c61, lane + 6 * PANEL);
      put(c70, c71, lane + 7 * PANEL);
    }
  }

  private void put(FloatVector left, FloatVector right, int at) {
    left.intoArray(tile, at);
    right.intoArray(tile, at + WIDTH);
  }

  private void store(float keep, float[] c, int cAt, float gain, int width) {
    for (int lane = 0; lane < width; lane += WIDTH) {
      FloatVector sum = load(squares, lane);
      for (int at = lane; at < TILE_ROWS * PANEL; at += PANEL) {
        FloatVector product = load(tile, at);
        sum = product.fma(product, sum);
        FloatVector scaled = product.mul(splat(gain));
        if (keep == 0) {
          scaled.intoArray(c, cAt + at);
        } else {
          load(c, cAt + at).fma(splat(keep), scaled).intoArray(c, cAt + at);
        }
      }
      sum.intoArray(squares, lane);
    }
  }
}
