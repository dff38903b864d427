package pcsweep.core.vision.raoballard;

import static pcsweep.core.model.Parameter.choice;
import static pcsweep.core.model.Parameter.real;
import static pcsweep.core.model.Parameter.whole;
import static pcsweep.core.vision.PatchParameters.PRIOR;
import static pcsweep.core.vision.PatchParameters.STEPS;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.random.RandomGenerator;
import org.apache.commons.math3.util.FastMath;
import pcsweep.core.linalg.Activation;
import pcsweep.core.linalg.Matrix;
import pcsweep.core.linalg.SpectralNorm;
import pcsweep.core.linalg.States;
import pcsweep.core.linalg.TransposedFactor;
import pcsweep.core.linalg.Transposer;
import pcsweep.core.model.Parameter;
import pcsweep.core.vision.Algebra;
import pcsweep.core.vision.LearnedTensors;
import pcsweep.core.vision.Prior;
import pcsweep.core.vision.RunContext;

/**
 * Rao and Ballard's network. Three modules each explain a window I of a strip of image as f(r U),
 * and one module above explains their causes r as r_td = f(r_h U_h). Causes and weights descend
 *
 * <pre>
 * E = Σ (‖I − f(r U)‖² / σ² + ‖r − r_td‖² / σ²_td + α S(r)) + α_h S(r_h) + λ ‖U‖² + λ ‖U_h‖²
 * </pre>
 */
final class Hierarchy {
  static final int MODULES = 3;

  enum Feedback {
    ON,
    /** The prediction r_td is silenced. */
    OFF
  }

  static final Parameter<Long> UNITS = whole("units", 32, 1, 4096, "causes in each lower module");
  static final Parameter<Long> TOP_UNITS =
      whole("top_units", 128, 1, 4096, "causes in the upper module");
  static final Parameter<Activation> ACTIVATION =
      choice("activation", Activation.LINEAR, "the function f through which predictions pass");
  static final Parameter<Double> K1 = real("k1", 0.5, 1e-6, 1e3, "longest step k₁ of inference");
  static final Parameter<Double> VARIANCE =
      real("variance", 1, 1e-4, 1e6, "σ² of the image's noise");
  static final Parameter<Double> TOP_VARIANCE =
      real("top_variance", 10, 1e-4, 1e6, "σ²_td of the top-down prediction's noise");
  static final Parameter<Double> ALPHA = real("alpha", 1, 0, 1e4, "weight α of the lower prior");
  static final Parameter<Double> TOP_ALPHA =
      real("top_alpha", 0.05, 0, 1e4, "weight α_h of the upper prior");
  static final Parameter<Double> LAMBDA = real("lambda", 0.02, 0, 1e3, "weight decay λ");

  private final RunContext run;
  private final List<Link> lower = new ArrayList<>();
  private final List<Link> upper = new ArrayList<>();
  private final List<Matrix> r = new ArrayList<>();
  private final Matrix top;
  private final Matrix next;
  private final Matrix nextTop;

  /** One prediction f(r U), and its error. */
  private final class Link {
    final Matrix weights;
    final TransposedFactor backward;
    final Transposer ofCauses = new Transposer();
    final double variance;
    final SpectralNorm norm;

    /** r U and f(r U). */
    final States prediction;

    final Matrix error;

    /** The error times f′, which is what reaches the causes and the weights. */
    final Matrix signal;

    Link(RealMatrix weights, double variance, int batch) {
      this.weights = run.engine().copyOf(weights);
      this.variance = variance;
      backward = new TransposedFactor(this.weights);
      norm = new SpectralNorm(backward);
      error = run.engine().zeros(batch, this.weights.columns());
      prediction = new States(error.blank(), run.get(ACTIVATION));
      signal = error.blank();
    }

    void compare(Matrix causes, Matrix target) {
      prediction.values().setProduct(causes, weights);
      prediction.activate();
      error.setSum(1, target, -1, prediction.activity());
      signal.setScaled(1 / variance, error);
      prediction.multiplyBySlope(signal);
    }

    double stiffness() {
      return FastMath.pow(run.get(ACTIVATION).steepest() * Algebra.bound(norm), 2) / variance;
    }

    /** ΔU = k₂ (⟨rᵀ f′ ⊙ error⟩ / σ² − λ U). */
    void learn(Matrix causes, double k2) {
      weights.blendProduct(
          1 - k2 * run.get(LAMBDA), k2 / causes.rows(), ofCauses.of(causes), signal);
    }
  }

  /** A network for batches of so many strips. */
  Hierarchy(LearnedTensors weights, int batch, RunContext run) {
    this.run = run;
    top = run.engine().zeros(batch, run.count(TOP_UNITS));
    next = run.engine().zeros(batch, run.count(UNITS));
    nextTop = top.blank();
    for (int m = 0; m < MODULES; m++) {
      lower.add(new Link(weights.matrix(lowerName(m)), run.get(VARIANCE), batch));
      upper.add(new Link(weights.matrix(upperName(m)), run.get(TOP_VARIANCE), batch));
      r.add(next.blank());
    }
  }

  /** Random weights, each row of about unit norm. */
  static LearnedTensors start(int pixels, RunContext run) {
    RandomGenerator random = run.random("weights");
    int units = run.count(UNITS);
    LearnedTensors weights = LearnedTensors.NONE;
    for (int m = 0; m < MODULES; m++) {
      RealMatrix lower = Algebra.normal(units, pixels, random);
      RealMatrix upper = Algebra.normal(run.count(TOP_UNITS), units, random);
      weights =
          weights
              .with(lowerName(m), lower.scalarMultiply(1 / Math.sqrt(pixels)))
              .with(upperName(m), upper.scalarMultiply(1 / Math.sqrt(MODULES * units)));
    }
    return weights;
  }

  static String lowerName(int module) {
    return "U" + (module + 1);
  }

  static String upperName(int module) {
    return "Uh" + (module + 1);
  }

  LearnedTensors weights() {
    LearnedTensors weights = LearnedTensors.NONE;
    for (int m = 0; m < MODULES; m++) {
      weights =
          weights
              .with(lowerName(m), lower.get(m).weights.toRealMatrix())
              .with(upperName(m), upper.get(m).weights.toRealMatrix());
    }
    return weights;
  }

  /**
   * Follows dr/dt = −(k₁ / 2) ∂E/∂r from rest. Each level's step is cut to what is stable, which
   * leaves the fixed point where it is.
   */
  void settle(List<Matrix> windows, Feedback feedback) {
    Prior prior = run.get(PRIOR);
    double alpha = run.get(ALPHA) / 2;
    double topAlpha = run.get(TOP_ALPHA) / 2;
    double topDown = 1 / run.get(TOP_VARIANCE);
    double stiffest = lower.stream().mapToDouble(Link::stiffness).max().orElseThrow();
    double dt = step(stiffest + topDown + alpha * prior.curvature(1));
    double topDt =
        step(upper.stream().mapToDouble(Link::stiffness).sum() + topAlpha * prior.curvature(1));
    r.forEach(Matrix::setZero);
    top.setZero();
    compare(windows);
    for (int step = 0, steps = run.count(STEPS); step < steps; step++) {
      run.cancellation().check();
      for (int m = 0; m < MODULES; m++) {
        next.setSum(1, r.get(m), -dt * topDown, upper.get(m).error);
        next.blendProduct(1, dt, lower.get(m).signal, lower.get(m).backward.transpose());
        prior.pull(next, r.get(m), dt * alpha, 1);
        r.get(m).setScaled(1, next);
      }
      if (feedback == Feedback.ON) {
        nextTop.setScaled(1, top);
        upper.forEach(
            link -> nextTop.blendProduct(1, topDt, link.signal, link.backward.transpose()));
        prior.pull(nextTop, top, topDt * topAlpha, 1);
        top.setScaled(1, nextTop);
      }
      compare(windows);
    }
  }

  /** Moves the weights by the errors of the settled batch. */
  void learn(double k2) {
    for (int m = 0; m < MODULES; m++) {
      lower.get(m).learn(r.get(m), k2);
      upper.get(m).learn(top, k2);
    }
  }

  Matrix causes(int module) {
    return r.get(module);
  }

  Matrix topCauses() {
    return top;
  }

  /** The activity r − r_td of a lower module's error units. */
  Matrix errorUnits(int module) {
    return upper.get(module).error;
  }

  /** Σ ‖I − f(r U)‖². */
  double squaredImageError() {
    return lower.stream().mapToDouble(link -> link.error.sumOfSquares()).sum();
  }

  private void compare(List<Matrix> windows) {
    for (int m = 0; m < MODULES; m++) {
      lower.get(m).compare(r.get(m), windows.get(m));
      upper.get(m).compare(top, r.get(m));
    }
  }

  private double step(double stiffness) {
    return Math.min(run.get(K1), 1 / stiffness);
  }
}
