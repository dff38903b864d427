package pcsweep.core.linalg;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static pcsweep.core.linalg.Lanes.PANEL;
import static pcsweep.core.linalg.Lanes.PANEL_BITS;
import static pcsweep.core.linalg.Lanes.SPECIES;
import static pcsweep.core.linalg.Lanes.WIDTH;

import jdk.incubator.vector.FloatVector;

/** The matrix product, one register tile at a time. An instance serves one result's shape. */
final class Product {
  /**
   * 512-bit vectors come with 32 registers, and the others with 16. Six rows need 15 of those, and
   * JDK 17 then spills in about half of its compilations, so it is faster with five.
   */
  static final int TILE_ROWS = WIDTH == 16 ? 8 : Runtime.version().feature() >= 25 ? 6 : 5;

  /**
   * {@code PANEL}, hidden from C2. When all six rows' offsets are constants, JDK 25 merges their
   * range checks, hoists the loads above the arithmetic and spills: half the speed.
   */
  @SuppressWarnings("FieldCanBeFinal")
  private int opaquePanel = PANEL;

  /** Every panel reads all of a. So a large one goes in bands of rows, which the cache can hold. */
  private static final int BAND_VALUES = 1 << 19;

  private static final int LEAST_BAND = 30 * TILE_ROWS;

  private final int rows;
  private final int columns;
  private final float[] squares = new float[PANEL];
  private float[] scratch = {};

  /** Takes the result's padded rows, which the left operand shares. */
  Product(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
  }

  /** c = a b, where b has {@code depth} rows, padded to {@code bRows}. */
  void assign(float[] c, float[] a, float[] b, int bRows, int depth) {
    int band = Math.max(LEAST_BAND, BAND_VALUES / depth / TILE_ROWS * TILE_ROWS);
    for (int top = 0; top < rows; top += band) {
      for (int column = 0; column < columns; column += PANEL) {
        panel(c, column * rows, a, top, Math.min(rows, top + band), b, bRows, depth, column);
      }
    }
  }

  /**
   * c = keep · c + gain · a b, a panel at a time so that the product never leaves the cache.
   *
   * @return the sum of the squares of a b, each column's taken in float
   */
  double blend(float keep, float[] c, float gain, float[] a, float[] b, int bRows, int depth) {
    if (scratch.length == 0) {
      scratch = new float[rows * PANEL];
    }
    double total = 0;
    for (int column = 0; column < columns; column += PANEL) {
      panel(scratch, 0, a, 0, rows, b, bRows, depth, column);
      for (int lane = 0; lane < width(column); lane += 2 * WIDTH) {
        store(keep, c, column * rows, gain, lane);
      }
      total += Elementwise.drain(squares);
    }
    return total;
  }

  private void panel(
      float[] c,
      int cAt,
      float[] a,
      int top,
      int end,
      float[] b,
      int bRows,
      int depth,
      int column) {
    for (int row = top * PANEL; row < end * PANEL; row += TILE_ROWS * PANEL) {
      for (int lane = 0; lane < width(column); lane += 2 * WIDTH) {
        tile(c, cAt + row + lane, a, row, b, column * bRows + lane, depth);
      }
    }
  }

  private int width(int column) {
    return Math.min(PANEL, columns - column);
  }

  /** Sums along k in order, so that every vector width gives the same bits. */
  private void tile(float[] c, int cAt, float[] a, int aAt, float[] b, int bAt, int depth) {
    FloatVector zero = FloatVector.zero(SPECIES);
    FloatVector c00 = zero, c10 = zero, c20 = zero, c30 = zero;
    FloatVector c01 = zero, c11 = zero, c21 = zero, c31 = zero;
    FloatVector c40 = zero, c50 = zero, c60 = zero, c70 = zero;
    FloatVector c41 = zero, c51 = zero, c61 = zero, c71 = zero;
    int aPanel = rows * PANEL;
    int nextRow = TILE_ROWS == 6 ? opaquePanel : PANEL;
    for (int k = 0; k < depth; k++) {
      FloatVector b0 = fromArray(SPECIES, b, bAt + k * PANEL);
      FloatVector b1 = fromArray(SPECIES, b, bAt + k * PANEL + WIDTH);
      int at = aAt + (k >> PANEL_BITS) * aPanel + (k & (PANEL - 1));
      FloatVector x = broadcast(SPECIES, a[at]);
      c00 = x.fma(b0, c00);
      c01 = x.fma(b1, c01);
      x = broadcast(SPECIES, a[at + nextRow]);
      c10 = x.fma(b0, c10);
      c11 = x.fma(b1, c11);
      x = broadcast(SPECIES, a[at + 2 * PANEL]);
      c20 = x.fma(b0, c20);
      c21 = x.fma(b1, c21);
      x = broadcast(SPECIES, a[at + nextRow + 2 * PANEL]);
      c30 = x.fma(b0, c30);
      c31 = x.fma(b1, c31);
      x = broadcast(SPECIES, a[at + 4 * PANEL]);
      c40 = x.fma(b0, c40);
      c41 = x.fma(b1, c41);
      if (TILE_ROWS > 5) {
        x = broadcast(SPECIES, a[at + nextRow + 4 * PANEL]);
        c50 = x.fma(b0, c50);
        c51 = x.fma(b1, c51);
      }
      if (TILE_ROWS > 6) {
        x = broadcast(SPECIES, a[at + 6 * PANEL]);
        c60 = x.fma(b0, c60);
        c61 = x.fma(b1, c61);
        x = broadcast(SPECIES, a[at + 7 * PANEL]);
        c70 = x.fma(b0, c70);
        c71 = x.fma(b1, c71);
      }
    }
    c00.intoArray(c, cAt);
    c01.intoArray(c, cAt + WIDTH);
    c10.intoArray(c, cAt + PANEL);
    c11.intoArray(c, cAt + PANEL + WIDTH);
    c20.intoArray(c, cAt + 2 * PANEL);
    c21.intoArray(c, cAt + 2 * PANEL + WIDTH);
    c30.intoArray(c, cAt + 3 * PANEL);
    c31.intoArray(c, cAt + 3 * PANEL + WIDTH);
    c40.intoArray(c, cAt + 4 * PANEL);
    c41.intoArray(c, cAt + 4 * PANEL + WIDTH);
    if (TILE_ROWS > 5) {
      c50.intoArray(c, cAt + 5 * PANEL);
      c51.intoArray(c, cAt + 5 * PANEL + WIDTH);
    }
    if (TILE_ROWS > 6) {
      c60.intoArray(c, cAt + 6 * PANEL);
      c61.intoArray(c, cAt + 6 * PANEL + WIDTH);
      c70.intoArray(c, cAt + 7 * PANEL);
      c71.intoArray(c, cAt + 7 * PANEL + WIDTH);
    }
  }

  /** Two columns of vectors go side by side, so that their sums of squares overlap. */
  private void store(float keep, float[] c, int cAt, float gain, int lane) {
    float[] product = scratch;
    // When nothing is kept, c may hold anything, and zero times that need not be zero.
    float[] old = keep == 0 ? product : c;
    int oldAt = keep == 0 ? 0 : cAt;
    FloatVector left = broadcast(SPECIES, 0);
    FloatVector right = broadcast(SPECIES, 0);
    for (int at = lane; at < product.length; at += PANEL) {
      FloatVector u = fromArray(SPECIES, product, at);
      FloatVector v = fromArray(SPECIES, product, at + WIDTH);
      left = u.fma(u, left);
      right = v.fma(v, right);
      u = fromArray(SPECIES, old, oldAt + at).fma(broadcast(SPECIES, keep), u.mul(gain));
      v = fromArray(SPECIES, old, oldAt + at + WIDTH).fma(broadcast(SPECIES, keep), v.mul(gain));
      u.intoArray(c, cAt + at);
      v.intoArray(c, cAt + at + WIDTH);
    }
    left.intoArray(squares, lane);
    right.intoArray(squares, lane + WIDTH);
  }
}
