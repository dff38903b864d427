package pcsweep.core.vision;

import java.util.ArrayList;
import java.util.List;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.Matrix;

/** A table of rows, loaded once for many passes. Rows of zeros fill up the last chunk. */
record Chunks(List<Matrix> all, int rows) {
  /** Whole tiles and whole panels, so that a chunk wastes no work even when transposed. */
  static final int SIZE = 192;

  /** Of each row less the center. */
  static Chunks of(float[][] rows, double[] center, Run run) {
    List<Matrix> all = new ArrayList<>();
    for (int from = 0; from < rows.length; from += SIZE) {
      run.checkpoint().run();
      Matrix chunk = run.engine().zeros(SIZE, center.length);
      for (int i = 0; i < Math.min(SIZE, rows.length - from); i++) {
        chunk.setRow(i, Rows.minus(rows[from + i], center));
      }
      all.add(chunk);
    }
    return new Chunks(all, rows.length);
  }

  int columns() {
    return all.get(0).columns();
  }

  /** How many of a chunk's rows are data. */
  int filled(int chunk) {
    return Math.min(SIZE, rows - chunk * SIZE);
  }

  Chunks times(Matrix matrix, Run run) {
    List<Matrix> products = new ArrayList<>();
    for (Matrix chunk : all) {
      run.checkpoint().run();
      products.add(Algebra.product(chunk, matrix));
    }
    return new Chunks(products, rows);
  }

  double sumOfSquares() {
    return all.stream().mapToDouble(Matrix::sumOfSquares).sum();
  }

  float[][] toRows() {
    float[][] table = new float[rows][columns()];
    for (int i = 0; i < rows; i++) {
      all.get(i / SIZE).copyRow(i % SIZE, table[i]);
    }
    return table;
  }
}
