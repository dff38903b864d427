package pcsweep.core.pcn.inference;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import pcsweep.core.linalg.Kernels;
import pcsweep.core.linalg.Matrix;

/**
 * Which nodes are held while the others move: the paper's α and β.
 *
 * @param input whether layer 0 is
 * @param top whether the class layer is
 * @param constantInput whether the last input stays at 1 although its layer is free
 */
public record Clamp(boolean input, boolean top, boolean constantInput) {
  public static final Clamp TRAINING = new Clamp(true, true, false);
  public static final Clamp DISCRIMINATIVE = new Clamp(true, false, false);
  public static final Clamp GENERATIVE = new Clamp(false, true, false);

  /** Whoever uses it holds the features that are known. */
  public static final Clamp COMPLETING = new Clamp(false, false, false);

  public Clamp withConstantInput(boolean held) {
    return new Clamp(input, top, held);
  }

  /**
   * Class layers for the rows with the numbers from {@code first} on, which take the classes in
   * turn.
   */
  public static RealMatrix targets(int classes, int first, int rows, double height) {
    RealMatrix targets = MatrixUtils.createRealMatrix(rows, classes);
    IntStream.range(0, rows).forEach(row -> targets.setEntry(row, (first + row) % classes, height));
    return targets;
  }

  int lowestFree() {
    return input ? 1 : 0;
  }

  int highestFree(Layers layers) {
    return top ? layers.top() - 1 : layers.top();
  }

  /** For a clamp of one end: gives that end its values, and sets all else to zero. */
  void start(Layers layers, Matrix values) {
    if (input) {
      layers.input().setScaled(1, values);
    } else if (constantInput) {
      holdConstantInput(layers);
    }
    layers.startFromZero();
    if (top) {
      layers.setClass(values);
    }
  }

  /** For a clamp of one end: the layer at the other. */
  Layer freeEnd(Layers layers) {
    return layers.get(input ? layers.top() : 0);
  }

  private static void holdConstantInput(Layers layers) {
    Matrix inputs = layers.input();
    float[] constant = new float[inputs.columns()];
    float[] free = new float[inputs.columns()];
    constant[constant.length - 1] = 1;
    Arrays.fill(free, 0, free.length - 1, 1);
    for (int row = 0; row < inputs.rows(); row++) {
      inputs.setRow(row, constant);
    }
    Matrix freeNodes = inputs.engine().zeros(1, free.length);
    freeNodes.setRow(0, free);
    layers.get(0).restrict(move -> Kernels.scaleColumns(move, move, freeNodes, 0));
  }
}
