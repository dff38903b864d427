package pcsweep.jobs.plan;

/**
 * Successive halving: every setting runs at a small budget, and the best 1 / factor of them go on
 * to a budget that is factor times as large, until the last ones run in full.
 */
public record Halving(long factor) {
  /** As many rungs as both the settings and the budget can be divided into. */
  public int rungs(int settings, long budget) {
    int rungs = 1;
    for (long share = factor; share <= settings && share <= budget; share *= factor) {
      rungs++;
    }
    return rungs;
  }

  /** The budget at so many rungs below the last. */
  public long budget(long full, int rungsBelow) {
    return Math.max(1, Math.round(full / Math.pow((double) factor, rungsBelow)));
  }

  public int promoted(int settings) {
    return (int) ((settings + factor - 1) / factor);
  }
}
