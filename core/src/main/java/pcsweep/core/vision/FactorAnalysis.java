package pcsweep.core.vision;

/** Factor analysis: Gaussian causes, and noise of each pixel's own. */
public final class FactorAnalysis extends FactorModel {
  public FactorAnalysis() {
    super("factor_analysis", EM);
  }

  @Override
  Weights learn(float[][] train, Run run) {
    return Factors.learn(Gaussian.of(train, run), Factors.Noise.DIAGONAL, run).weights();
  }
}
