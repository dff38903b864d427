package pcsweep.core.pcn.inference;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import pcsweep.core.Seeds;
import pcsweep.core.Tape;
import pcsweep.core.data.Rows;
import pcsweep.core.linalg.Matrix;

/**
 * Standard normal noise with a stream for each row of a batch, so that a row's noise does not
 * depend on the rows beside it. It is integer arithmetic and a table, and so has the same bits on
 * every processor.
 */
public final class Noise {
  private static final int BITS_PER_DRAW = 16;
  private static final int DRAWS_PER_WORD = Long.SIZE / BITS_PER_DRAW;

  /**
   * Equally likely values, which reach to 4.3 deviations. Looking one up is 20 times as fast as
   * computing it.
   */
  private static final float[] QUANTILES = quantiles(1 << BITS_PER_DRAW);

  private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

  private final long[] streams;
  private final Map<Integer, float[]> buffers = new HashMap<>();

  /** For the rows that have the numbers from {@code first} on. */
  public Noise(long seed, String purpose, long first, int rows) {
    long key = Seeds.stream(seed, purpose).nextLong();
    streams =
        LongStream.range(first, first + rows).map(row -> mix(key + row * GOLDEN_GAMMA)).toArray();
  }

  /** Overwrites a matrix that has a row for each stream. */
  void fill(Matrix matrix) {
    float[] values = buffers.computeIfAbsent(matrix.columns(), float[]::new);
    for (int row = 0; row < streams.length; row++) {
      long word = 0;
      for (int i = 0; i < values.length; i++) {
        if (i % DRAWS_PER_WORD == 0) {
          streams[row] += GOLDEN_GAMMA;
          word = mix(streams[row]);
        }
        values[i] = QUANTILES[(int) word & (QUANTILES.length - 1)];
        word >>>= BITS_PER_DRAW;
      }
      matrix.setRow(row, values);
    }
  }

  void transfer(Tape tape) {
    System.arraycopy(tape.pass(streams), 0, streams, 0, streams.length);
  }

  /** SplitMix64 (Steele, Lea and Flood 2014). */
  private static long mix(long z) {
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }

  private static float[] quantiles(int count) {
    NormalDistribution normal = new NormalDistribution(null, 0, 1);
    return Rows.narrow(
        IntStream.range(0, count)
            .mapToDouble(i -> normal.inverseCumulativeProbability((i + 0.5) / count))
            .toArray());
  }
}
