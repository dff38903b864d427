package pcsweep.core.model;

import java.io.Serializable;
import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;

/** Named numbers in row-major order, as the tables store samples and weights. */
public record Tensor(String name, List<Long> shape, float[] values) implements Serializable {
  public static Tensor of(String name, RealMatrix matrix) {
    int columns = matrix.getColumnDimension();
    float[] values = new float[matrix.getRowDimension() * columns];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) matrix.getEntry(i / columns, i % columns);
    }
    return new Tensor(name, List.of((long) matrix.getRowDimension(), (long) columns), values);
  }

  /** A matrix with a row for each index of the first dimension. */
  public RealMatrix toRealMatrix() {
    int rows = Math.toIntExact(shape.get(0));
    int columns = values.length / rows;
    RealMatrix matrix = new Array2DRowRealMatrix(rows, columns);
    for (int i = 0; i < values.length; i++) {
      matrix.setEntry(i / columns, i % columns, values[i]);
    }
    return matrix;
  }
}
