package pcsweep.core.linalg;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static pcsweep.core.linalg.Lanes.PANEL;
import static pcsweep.core.linalg.Lanes.PANEL_BITS;
import static pcsweep.core.linalg.Lanes.SPECIES;
import static pcsweep.core.linalg.Lanes.WIDTH;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Kernels over whole arrays of one length. Each maps zeros to zero, so padding stays zero. */
final class Elementwise {
  private Elementwise() {}

  /** Copies a row's start into the panels. With no call between them, its cache misses overlap. */
  static void spread(float[] row, int length, float[] out, int at, int panelSize) {
    for (int i = 0; i < length; i += WIDTH) {
      fromArray(SPECIES, row, i)
          .intoArray(out, at + (i >> PANEL_BITS) * panelSize + (i & (PANEL - 1)));
    }
  }

  static void flush(float[] values, float tiny) {
    for (int i = 0; i < values.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, values, i);
      v.blend(broadcast(SPECIES, 0), v.abs().compare(VectorOperators.LT, broadcast(SPECIES, tiny)))
          .intoArray(values, i);
    }
  }

  static void sum(float[] out, float a, float[] x, float b, float[] y) {
    for (int i = 0; i < out.length; i += WIDTH) {
      fromArray(SPECIES, x, i)
          .fma(broadcast(SPECIES, a), fromArray(SPECIES, y, i).mul(b))
          .intoArray(out, i);
    }
  }

  static void sum(float[] out, float a, float[] x, float b, float[] y, float c, float[] z) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector rest =
          fromArray(SPECIES, y, i).fma(broadcast(SPECIES, b), fromArray(SPECIES, z, i).mul(c));
      fromArray(SPECIES, x, i).fma(broadcast(SPECIES, a), rest).intoArray(out, i);
    }
  }

  static void multiply(float[] out, float[] x) {
    for (int i = 0; i < out.length; i += WIDTH) {
      fromArray(SPECIES, out, i).mul(fromArray(SPECIES, x, i)).intoArray(out, i);
    }
  }

  /** out = keep · out + gain · x², element by element. */
  static void blendSquares(float keep, float[] out, float gain, float[] x) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, x, i);
      fromArray(SPECIES, out, i)
          .fma(broadcast(SPECIES, keep), v.mul(v).mul(gain))
          .intoArray(out, i);
    }
  }

  /** out = x / √y, or zero where y is zero. */
  static void overRoot(float[] out, float[] x, float[] y) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, y, i);
      FloatVector ratio = fromArray(SPECIES, x, i).div(v.sqrt());
      ratio
          .blend(broadcast(SPECIES, 0), v.compare(VectorOperators.EQ, broadcast(SPECIES, 0)))
          .intoArray(out, i);
    }
  }

  /** out = x − clamp(x, −threshold, threshold). */
  static void softThreshold(float[] out, float[] x, float threshold) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, x, i);
      FloatVector held =
          v.blend(
              broadcast(SPECIES, threshold),
              v.compare(VectorOperators.GT, broadcast(SPECIES, threshold)));
      held =
          held.blend(
              broadcast(SPECIES, -threshold),
              v.compare(VectorOperators.LT, broadcast(SPECIES, -threshold)));
      v.sub(held).intoArray(out, i);
    }
  }

  /** out = out + gain · x / (squaredWidth + x²). */
  static void addCauchySlope(float[] out, float gain, float[] x, float squaredWidth) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, x, i);
      v.div(v.fma(v, broadcast(SPECIES, squaredWidth)))
          .fma(broadcast(SPECIES, gain), fromArray(SPECIES, out, i))
          .intoArray(out, i);
    }
  }

  static void leakyRelu(float[] out, float[] x, float leak) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, x, i);
      v.mul(leak).blend(v, v.compare(VectorOperators.GT, broadcast(SPECIES, 0))).intoArray(out, i);
    }
  }

  static void multiplyByLeakyReluSlope(float[] out, float[] activity, float leak) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, out, i);
      v.mul(leak)
          .blend(
              v, fromArray(SPECIES, activity, i).compare(VectorOperators.GT, broadcast(SPECIES, 0)))
          .intoArray(out, i);
    }
  }

  /**
   * Lambert's continued fraction cut after 14 terms, as a ratio of polynomials; error under 1e-6.
   */
  static void tanh(float[] out, float[] x) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, x, i);
      v = v.blend(broadcast(SPECIES, 8), v.compare(VectorOperators.GT, broadcast(SPECIES, 8)));
      v = v.blend(broadcast(SPECIES, -8), v.compare(VectorOperators.LT, broadcast(SPECIES, -8)));
      FloatVector s = v.mul(v);
      FloatVector p = s.fma(broadcast(SPECIES, 4.918999e-13f), broadcast(SPECIES, 8.696791e-10f));
      p = p.fma(s, broadcast(SPECIES, 4.089666e-7f)).fma(s, broadcast(SPECIES, 7.3613985e-5f));
      p = p.fma(s, broadcast(SPECIES, 5.4320986e-3f)).fma(s, broadcast(SPECIES, 1.4814815e-1f));
      p = p.fma(s, broadcast(SPECIES, 1));
      FloatVector q = s.fma(broadcast(SPECIES, 4.6847614e-15f), broadcast(SPECIES, 2.5578796e-11f));
      q = q.fma(s, broadcast(SPECIES, 2.1524558e-8f)).fma(s, broadcast(SPECIES, 6.134499e-6f));
      q = q.fma(s, broadcast(SPECIES, 7.085346e-4f)).fma(s, broadcast(SPECIES, 3.259259e-2f));
      q = q.fma(s, broadcast(SPECIES, 4.814815e-1f)).fma(s, broadcast(SPECIES, 1));
      v.mul(p).div(q).intoArray(out, i);
    }
  }

  static void multiplyByTanhSlope(float[] out, float[] activity) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector t = fromArray(SPECIES, activity, i);
      fromArray(SPECIES, out, i).mul(broadcast(SPECIES, 1).sub(t.mul(t))).intoArray(out, i);
    }
  }

  /** In three passes, so that the middle one is {@link #tanh}. So out may not be x. */
  static void gelu(float[] out, float[] x, float linear, float cubic) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, x, i);
      v.mul(v).fma(broadcast(SPECIES, cubic), broadcast(SPECIES, linear)).mul(v).intoArray(out, i);
    }
    tanh(out, out);
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector half = fromArray(SPECIES, x, i).mul(0.5f);
      fromArray(SPECIES, out, i).fma(half, half).intoArray(out, i);
    }
  }

  /** The gate σ(x) / x gives back the tanh, for one division. */
  static void multiplyByGeluSlope(
      float[] out, float[] x, float[] activity, float linear, float cubic) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = fromArray(SPECIES, x, i);
      FloatVector active = fromArray(SPECIES, activity, i);
      FloatVector gate =
          active
              .div(v)
              .blend(
                  broadcast(SPECIES, 0.5f), v.compare(VectorOperators.EQ, broadcast(SPECIES, 0)));
      FloatVector inner =
          v.mul(v).fma(broadcast(SPECIES, 6 * cubic), broadcast(SPECIES, 2 * linear));
      active
          .mul(broadcast(SPECIES, 1).sub(gate))
          .fma(inner, gate)
          .mul(fromArray(SPECIES, out, i))
          .intoArray(out, i);
    }
  }

  /** Σ (x − weight · y)², summed in float down each column of a panel and then in double. */
  static double squares(float[] x, float weight, float[] y, int panelSize, float[] columns) {
    double total = 0;
    for (int panel = 0; panel < x.length; panel += panelSize) {
      for (int lane = 0; lane < PANEL; lane += 2 * WIDTH) {
        FloatVector left = broadcast(SPECIES, 0);
        FloatVector right = broadcast(SPECIES, 0);
        for (int i = panel + lane; i < panel + panelSize; i += PANEL) {
          FloatVector u =
              fromArray(SPECIES, y, i).fma(broadcast(SPECIES, -weight), fromArray(SPECIES, x, i));
          FloatVector v =
              fromArray(SPECIES, y, i + WIDTH)
                  .fma(broadcast(SPECIES, -weight), fromArray(SPECIES, x, i + WIDTH));
          left = u.fma(u, left);
          right = v.fma(v, right);
        }
        left.intoArray(columns, lane);
        right.intoArray(columns, lane + WIDTH);
      }
      total += drain(columns);
    }
    return total;
  }

  /** Sums the values in double and clears them. */
  static double drain(float[] values) {
    double total = 0;
    for (int i = 0; i < values.length; i++) {
      total += values[i];
      values[i] = 0;
    }
    return total;
  }
}
