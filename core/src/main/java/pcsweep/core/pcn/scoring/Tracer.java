package pcsweep.core.pcn.scoring;

import static java.util.stream.Collectors.toSet;
import static pcsweep.core.pcn.Parameters.HOLD;
import static pcsweep.core.pcn.Parameters.SETTLE_TAUS;
import static pcsweep.core.pcn.Parameters.TARGET_SCALE;
import static pcsweep.core.pcn.Parameters.TAU;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.util.FastMath;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Encoder;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Model;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Trace;
import pcsweep.core.pcn.Settling;
import pcsweep.core.pcn.inference.Clamp;
import pcsweep.core.pcn.inference.Inference;
import pcsweep.core.pcn.inference.PassDown;
import pcsweep.core.pcn.inference.Relaxation;
import pcsweep.core.pcn.network.Network;

/** Records one row's way through a network whose weights stay as they are. */
public final class Tracer {
  private static final int FRAMES = 12;

  private final Network network;
  private final Encoder encoder;
  private final Settings run;
  private final List<Long> shape;
  private final List<Trace.Step> steps = new ArrayList<>();
  private final List<Tensor> film = new ArrayList<>();

  private Tracer(Network network, Encoder encoder, Settings run, List<Long> shape) {
    this.network = network;
    this.encoder = encoder;
    this.run = run;
    this.shape = shape;
  }

  /** Takes a row in the data's own units, and the index of its class. */
  public static Trace of(Network network, Encoder encoder, Settings run, Tensor row, int label) {
    Tracer tracer = new Tracer(network, encoder, run, row.shape());
    RealMatrix input = Rows.toRealMatrix(encoder.encode(new float[][] {row.values()}));
    tracer.hold(input, label);
    tracer.classify(input);
    tracer.generate(label);
    return new Trace(tracer.steps, tracer.film);
  }

  private void hold(RealMatrix input, int label) {
    RealMatrix target =
        Clamp.targets(network.architecture().classes(), label, 1, run.get(TARGET_SCALE));
    Inference inference = Inference.of(network, run, 1);
    inference.layers().input().set(input);
    int count = inference.begin(network.engine().copyOf(target));
    double h = run.get(HOLD) / run.get(TAU) / count;
    note(Trace.Mode.TRAINING, 0, h, inference.layers().readings(inference::energy));
    for (int step = 1; step <= count; step++) {
      inference.findErrors(h);
      note(Trace.Mode.TRAINING, step, h, inference.layers().readings(inference::energy));
      inference.endStep(h, step == count);
    }
  }

  private void classify(RealMatrix input) {
    var course = Readout.course(network, Clamp.DISCRIMINATIVE, run, run.get(SETTLE_TAUS));
    Relaxation relaxation = new Relaxation(network, course, input, Optional.empty());
    for (long step = 0; step <= course.steps(); step++) {
      relaxation.advance(Math.min(step, 1), Cancellation.NEVER);
      note(Trace.Mode.CLASSIFICATION, step, course.h(), relaxation.readings());
    }
  }

  /** The first sample of the class, as the run drew it. */
  private void generate(int label) {
    Drawing drawing = new Drawing(network, encoder, run);
    long seed = run.get(Model.SEED);
    if (Drawing.passes(run)) {
      PassDown pass = drawing.passDown(label, 1, seed);
      film(network.architecture().top(), Double.NaN, pass::advance, pass::readings);
    } else {
      var course = drawing.course();
      Relaxation relaxation = drawing.relaxation(course, label, 1, seed);
      film(
          course.steps(),
          course.h(),
          more -> relaxation.advance(more, Cancellation.NEVER),
          relaxation::readings);
    }
  }

  /** Frames thin out over time, since a sample changes most at first. */
  private void film(
      long count,
      double h,
      LongFunction<Settling> advance,
      Supplier<List<Trace.Reading>> readings) {
    Set<Long> framed =
        IntStream.range(0, FRAMES)
            .mapToObj(i -> Math.round(count * FastMath.pow(i / (FRAMES - 1.0), 2.5)))
            .collect(toSet());
    for (long step = 0; step <= count; step++) {
      RealMatrix states = advance.apply(Math.min(step, 1)).states();
      note(Trace.Mode.GENERATION, step, h, readings.get());
      if (framed.contains(step)) {
        film.add(
            new Tensor(
                String.valueOf(step),
                shape,
                Rows.narrow(encoder.unscale(encoder.decode(states)[0]))));
      }
    }
  }

  private void note(Trace.Mode mode, long step, double h, List<Trace.Reading> layers) {
    steps.add(new Trace.Step(mode, step, step * h, layers));
  }
}
