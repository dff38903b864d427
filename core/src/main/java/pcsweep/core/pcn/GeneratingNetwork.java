package pcsweep.core.pcn;

import static pcsweep.core.pcn.Parameters.NOISE;
import static pcsweep.core.pcn.Parameters.TOP_DOWN;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import pcsweep.core.BadInputException;
import pcsweep.core.Cancellation;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Encoder;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Generator;
import pcsweep.core.model.Measures;
import pcsweep.core.model.Sample;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;
import pcsweep.core.model.Trace;
import pcsweep.core.pcn.network.Network;
import pcsweep.core.pcn.scoring.Completion;
import pcsweep.core.pcn.scoring.Drawing;
import pcsweep.core.pcn.scoring.Tracer;

/**
 * A network with all that it needs to draw, complete and trace. Its training data is not among
 * that.
 */
record GeneratingNetwork(
    Network network, Encoder encoder, Settings settings, List<Long> shape, List<String> labels)
    implements Generator {
  /** A pass divides the temperature by α, which may be tiny. */
  @Override
  public Optional<String> remedyForSameness() {
    if (new Drawing(network, encoder, settings).varies()) {
      return Optional.empty();
    }
    double gentle = Drawing.passes(settings) ? 0.1 * settings.get(TOP_DOWN) : 0.001;
    return Optional.of(
        settings.get(NOISE) > 0 ? "generation_noise=1" : "noise=" + NOISE.spell(gentle));
  }

  @Override
  public List<Sample> draw(int count, long seed) {
    if (count < 1 || count > MOST_DRAWS) {
      throw new BadInputException(
          "the count must be from 1 to %d, not %d".formatted(MOST_DRAWS, count));
    }
    return drawn(
        new Drawing(network, encoder, settings).draw(count, seed, Cancellation.NEVER).samples());
  }

  @Override
  public Completed complete(float[][] rows) {
    for (int i = 0; i < rows.length; i++) {
      Rows.requireUsable(withoutGaps(rows[i]), Dataset.features(shape), "row " + (i + 1));
    }
    Completion.Filled filled = Completion.of(rows, network, encoder, settings, Cancellation.NEVER);
    return new Completed(
        filled.rows(), Arrays.stream(filled.classes()).mapToObj(labels::get).toList());
  }

  @Override
  public Trace trace(float[] row, String label) {
    Rows.requireUsable(row, Dataset.features(shape), "the row");
    if (!labels.contains(label)) {
      throw new BadInputException("no class is called " + label);
    }
    return Tracer.of(
        network, encoder, settings, new Tensor(label, shape, row), labels.indexOf(label));
  }

  /** From scaled features, in the order of {@link #draw}. */
  List<Sample> drawn(double[][] scaled) {
    return IntStream.range(0, scaled.length)
        .mapToObj(
            row ->
                new Sample(Sample.DRAWN, tensor(row % labels.size(), scaled[row]), Measures.NONE))
        .toList();
  }

  /** A sample of one class, in the data's own units. */
  Tensor tensor(int label, double[] scaled) {
    return new Tensor(labels.get(label), shape, Rows.narrow(encoder.unscale(scaled)));
  }

  private static float[] withoutGaps(float[] row) {
    return Rows.narrow(
        IntStream.range(0, row.length)
            .mapToDouble(i -> Float.isNaN(row[i]) ? 0 : row[i])
            .toArray());
  }
}
