package pcsweep.core;

import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;

/** Random streams that depend on a seed and a purpose alone, never on what else was drawn. */
public final class Seeds {
  private Seeds() {}

  public static RandomGenerator stream(long seed, String purpose) {
    return new MersenneTwister(new int[] {(int) (seed >>> 32), (int) seed, purpose.hashCode()});
  }
}
