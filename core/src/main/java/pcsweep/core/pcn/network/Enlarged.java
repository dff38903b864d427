package pcsweep.core.pcn.network;

import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.Scratch;
import pcsweep.core.linalg.States;
import pcsweep.core.linalg.Watch;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.linalg.grid.Pool;
import pcsweep.core.linalg.grid.Pooler;

/**
 * down(x) = inner(x) with each pixel repeated over 2 x 2, which undoes a pooling on the way down.
 */
final class Enlarged extends Extension {
  private static final int PIXELS_IN_BLOCK = 4;

  private final Grid grid;
  private final Scratch small = new Scratch();
  private final Scratch blockErrors = new Scratch();
  private final Watch summed = new Watch();
  private final Map<Integer, Pooler> poolers = new HashMap<>();

  /** Takes the shape of the layer that it predicts. */
  Enlarged(Connection inner, Grid grid) {
    super(inner);
    this.grid = grid;
  }

  @Override
  public int targets() {
    return grid.size();
  }

  @Override
  public void predict(States source, Matrix prediction) {
    Matrix blocks = small.shaped(prediction.engine(), prediction.rows(), inner.targets());
    inner.predict(source, blocks);
    blocks.setScaled(PIXELS_IN_BLOCK, blocks);
    pooler(prediction).unpool(blocks, prediction);
  }

  @Override
  public void adjoint(States source, Matrix error, Matrix drive) {
    inner.adjoint(source, blockSums(error), drive);
  }

  @Override
  public void gradient(Weights of, States source, Matrix error, Gradient gradient) {
    inner.gradient(of, source, blockSums(error), gradient);
  }

  @Override
  public DoubleSupplier normBound() {
    DoubleSupplier ofInner = inner.normBound();
    return () -> Math.sqrt(PIXELS_IN_BLOCK) * ofInner.getAsDouble();
  }

  private Matrix blockSums(Matrix error) {
    Matrix sums = blockErrors.shaped(error.engine(), error.rows(), inner.targets());
    if (summed.note(error)) {
      pooler(error).pool(error, sums);
      sums.setScaled(PIXELS_IN_BLOCK, sums);
    }
    return sums;
  }

  private Pooler pooler(Matrix batch) {
    return poolers.computeIfAbsent(
        batch.rows(), rows -> new Pooler(Pool.AVERAGE, grid, batch.engine(), rows));
  }
}
