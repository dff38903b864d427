package pcsweep.core.linalg;

import static pcsweep.core.linalg.Lanes.PANEL;
import static pcsweep.core.linalg.Lanes.PANEL_BITS;
import static pcsweep.core.linalg.Lanes.WIDTH;
import static pcsweep.core.linalg.Lanes.load;
import static pcsweep.core.linalg.Lanes.splat;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Kernels over whole arrays of one length. Each maps zeros to zero, so padding stays zero. */
final class Elementwise {
  private Elementwise() {}

  /** Copies a row's start into the panels. With no call between them, its cache misses overlap. */
  static void spread(float[] row, int length, float[] out, int at, int panelSize) {
    for (int i = 0; i < length; i += WIDTH) {
      load(row, i).intoArray(out, at + (i >> PANEL_BITS) * panelSize + (i & (PANEL - 1)));
    }
  }

  static void flush(float[] values, float tiny) {
    for (int i = 0; i < values.length; i += WIDTH) {
      FloatVector v = load(values, i);
      v.blend(splat(0), v.abs().compare(VectorOperators.LT, splat(tiny))).intoArray(values, i);
    }
  }

  static void sum(float[] out, float a, float[] x, float b, float[] y) {
    for (int i = 0; i < out.length; i += WIDTH) {
      load(x, i).fma(splat(a), load(y, i).mul(splat(b))).intoArray(out, i);
    }
  }

  static void sum(float[] out, float a, float[] x, float b, float[] y, float c, float[] z) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector rest = load(y, i).fma(splat(b), load(z, i).mul(splat(c)));
      load(x, i).fma(splat(a), rest).intoArray(out, i);
    }
  }

  /** out = keep · out + gain · x², element by element. */
  static void blendSquares(float keep, float[] out, float gain, float[] x) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = load(x, i);
      load(out, i).fma(splat(keep), v.mul(v).mul(splat(gain))).intoArray(out, i);
    }
  }

  /** out = x / √y, or zero where y is zero. */
  static void overRoot(float[] out, float[] x, float[] y) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = load(y, i);
      FloatVector ratio = load(x, i).div(v.sqrt());
      ratio.blend(splat(0), v.compare(VectorOperators.EQ, splat(0))).intoArray(out, i);
    }
  }

  /** out = x − clamp(x, −threshold, threshold). */
  static void softThreshold(float[] out, float[] x, float threshold) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = load(x, i);
      FloatVector held = v.blend(splat(threshold), v.compare(VectorOperators.GT, splat(threshold)));
      held = held.blend(splat(-threshold), v.compare(VectorOperators.LT, splat(-threshold)));
      v.sub(held).intoArray(out, i);
    }
  }

  /** out = out + gain · x / (squaredWidth + x²). */
  static void addCauchySlope(float[] out, float gain, float[] x, float squaredWidth) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = load(x, i);
      v.div(v.fma(v, splat(squaredWidth))).fma(splat(gain), load(out, i)).intoArray(out, i);
    }
  }

  static void leakyRelu(float[] out, float[] x, float leak) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = load(x, i);
      leaked(v, v, leak).intoArray(out, i);
    }
  }

  static void multiplyByLeakyReluSlope(float[] out, float[] activity, float leak) {
    for (int i = 0; i < out.length; i += WIDTH) {
      leaked(load(out, i), load(activity, i), leak).intoArray(out, i);
    }
  }

  private static FloatVector leaked(FloatVector value, FloatVector gate, float leak) {
    return value.mul(splat(leak)).blend(value, gate.compare(VectorOperators.GT, splat(0)));
  }

  /**
   * Lambert's continued fraction cut after 14 terms, as a ratio of polynomials; error under 1e-6.
   */
  static void tanh(float[] out, float[] x) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector v = load(x, i);
      v = v.blend(splat(8), v.compare(VectorOperators.GT, splat(8)));
      v = v.blend(splat(-8), v.compare(VectorOperators.LT, splat(-8)));
      FloatVector s = v.mul(v);
      FloatVector p = s.fma(splat(4.918999e-13f), splat(8.696791e-10f));
      p = p.fma(s, splat(4.089666e-7f)).fma(s, splat(7.3613985e-5f));
      p = p.fma(s, splat(5.4320986e-3f)).fma(s, splat(1.4814815e-1f));
      p = p.fma(s, splat(1));
      FloatVector q = s.fma(splat(4.6847614e-15f), splat(2.5578796e-11f));
      q = q.fma(s, splat(2.1524558e-8f)).fma(s, splat(6.134499e-6f));
      q = q.fma(s, splat(7.085346e-4f)).fma(s, splat(3.259259e-2f));
      q = q.fma(s, splat(4.814815e-1f)).fma(s, splat(1));
      v.mul(p).div(q).intoArray(out, i);
    }
  }

  static void multiplyByTanhSlope(float[] out, float[] activity) {
    for (int i = 0; i < out.length; i += WIDTH) {
      FloatVector t = load(activity, i);
      load(out, i).mul(splat(1).sub(t.mul(t))).intoArray(out, i);
    }
  }

  /** Σ (x − weight · y)², summed in float down each column of a panel and then in double. */
  static double squares(float[] x, float weight, float[] y, int panelSize, float[] columns) {
    double total = 0;
    for (int panel = 0; panel < x.length; panel += panelSize) {
      for (int lane = 0; lane < PANEL; lane += 2 * WIDTH) {
        FloatVector left = splat(0);
        FloatVector right = splat(0);
        for (int i = panel + lane; i < panel + panelSize; i += PANEL) {
          FloatVector u = load(y, i).fma(splat(-weight), load(x, i));
          FloatVector v = load(y, i + WIDTH).fma(splat(-weight), load(x, i + WIDTH));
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
