package pcsweep.core.vision;

import static pcsweep.core.model.Parameter.real;
import static pcsweep.core.vision.Shared.ITERATIONS;

import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.MathArrays;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.model.Parameter;

/**
 * Bell and Sejnowski's rule with logistic units and the natural gradient, on white data z: ΔW = η W
 * (I − ⟨yᵀ tanh(y / 2)⟩), where y = z W. A chunk is a batch, and η falls to zero.
 */
final class Infomax {
  static final Parameter<Double> RATE = real("rate", 0.1, 0, 100, "infomax's first learning rate");

  private Infomax() {}

  static Matrix unmix(Chunks white, Run run) {
    RandomGenerator random = run.random("weights");
    int size = white.columns();
    Matrix w = FastIca.orthonormal(run.engine().copyOf(Algebra.normal(size, size, random)));
    Matrix before = w.blank();
    Matrix correlation = w.blank();
    Matrix change = w.blank();
    Matrix y = run.engine().zeros(Chunks.SIZE, size);
    Matrix g = y.blank();
    int[] order = MathArrays.natural(white.all().size());
    int passes = run.count(ITERATIONS);
    for (int pass = 0; pass < passes; pass++) {
      before.setScaled(1, w);
      MathArrays.shuffle(order, random);
      for (int i = 0; i < order.length; i++) {
        run.checkpoint().run();
        double progress = (pass + (double) i / order.length) / passes;
        double ratePerPatch = run.get(RATE) * (1 - progress) / Chunks.SIZE;
        y.setProduct(white.all().get(order[i]), w);
        g.setScaled(0.5, y);
        g.setActivation(Activation.TANH, g);
        correlation.setProduct(y.transposed(), g);
        change.setProduct(w, correlation);
        w.setSum(1 + ratePerPatch * white.filled(order[i]), w, -ratePerPatch, change);
      }
      run.log(Ica.TURN, Ica.turn(w, before));
    }
    return w;
  }
}
