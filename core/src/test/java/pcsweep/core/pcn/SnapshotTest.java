package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;
import static pcsweep.core.pcn.Changes.BARS;
import static pcsweep.core.pcn.Changes.MODEL;
import static pcsweep.core.pcn.Parameters.GAMMA;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import pcsweep.core.Cancellation;
import pcsweep.core.Pacer;
import pcsweep.core.Seeds;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Examples;
import pcsweep.core.data.Labelled;
import pcsweep.core.data.Rows;
import pcsweep.core.model.Fit;
import pcsweep.core.model.Model;
import pcsweep.core.model.Result;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.scoring.Scores;

/**
 * A training that is paused at random, and each time rebuilt from its snapshot alone, ends in the
 * same bits.
 */
class SnapshotTest {
  /** Values from 0 to 1, which every preset can take. */
  private static final Dataset DATA =
      new Dataset(squashed(BARS.train()), squashed(BARS.test()), BARS.shape());

  private static final String SMALL =
      "hidden=8 batch=16 epochs=4 generate_taus=2 settle_taus=1 samples_per_class=2 ";

  static Stream<Arguments> presetsAndRules() {
    return Presets.ALL.stream()
        .flatMap(
            preset ->
                Stream.of("hebbian", "normalized", "adam")
                    .map(rule -> Arguments.of(preset.name(), "rule=" + rule)));
  }

  @ParameterizedTest
  @MethodSource("presetsAndRules")
  @CsvSource({
    "paper, engine=commons-math hold=0.4 blackout=0.1",
    "paper, top_down=0.5 style=2",
    "balanced, balance_classes=true shift=1 flip=true",
    "balanced, inference=backprop plasticity=continuous",
    "convolutional, top_down=0.1 start=carry",
    // Weights and moments decay until they are flushed to zero.
    "balanced, rule=hebbian schedule=constant gamma=1 lambda_m=3.5 epochs=48",
    "convolutional, rule=hebbian bias=false schedule=constant gamma=1 lambda_m=3.5 epochs=45"
  })
  void pausesChangeNoBit(String preset, String changes) {
    Settings settings = resolve(preset, changes);
    RandomGenerator random = Seeds.stream(changes.hashCode(), preset);
    Model.Leg leg = new Model.Leg(Optional.empty(), Optional.empty());
    int legs = 0;
    for (; leg.fit().isEmpty(); legs++) {
      leg =
          MODEL.advance(
              settings, DATA, leg.snapshot(), pacer(done -> random.nextInt(6) == 0, false));
    }

    assertThat(legs).isGreaterThan(3);
    assertSame(leg.fit().get(), MODEL.train(settings, DATA, Cancellation.NEVER), settings);
  }

  @ParameterizedTest
  @ValueSource(strings = {"schedule=linear", "schedule=constant"})
  void aRunGoesOnFromTheEndOfOneThatWasCutShort(String schedule) {
    Settings full = resolve("balanced", schedule);
    Settings brief = MODEL.cutShort(full, 3);
    List<Double> shares = new ArrayList<>();
    Optional<byte[]> end =
        MODEL.advance(brief, DATA, Optional.empty(), pacer(done -> false, true)).snapshot();
    Model.Leg rest = MODEL.advance(full, DATA, end, pacer(done -> !shares.add(done), false));

    assertThat(MODEL.course(brief))
        .isEqualTo(MODEL.course(full))
        .isNotEqualTo(MODEL.course(full.with(GAMMA, 3)));
    assertThat(shares).isNotEmpty().allMatch(done -> done > 0.75);
    assertThat(rest.snapshot()).isEmpty();
    assertSame(rest.fit().orElseThrow(), MODEL.train(full, DATA, Cancellation.NEVER), full);
  }

  @Test
  void aLinearScheduleOfAnotherLengthIsAnotherCourse() {
    assertThat(MODEL.course(resolve("balanced", "epochs=3")))
        .isNotEqualTo(MODEL.course(resolve("balanced", "epochs=4")));
    assertThat(MODEL.effective(resolve("balanced", "horizon=4")))
        .isEqualTo(MODEL.effective(resolve("balanced", "horizon=0")));
  }

  @Test
  void withADamagedSnapshotTheTrainingStartsOver() {
    Settings settings = resolve("balanced", "rule=adam");
    byte[] snapshot =
        MODEL
            .advance(settings, DATA, Optional.empty(), pacer(done -> done > 0.5, false))
            .snapshot()
            .orElseThrow();
    snapshot[snapshot.length / 3] ^= 4;

    for (byte[] damaged : List.of(snapshot, new byte[3])) {
      assertSame(
          MODEL
              .advance(settings, DATA, Optional.of(damaged), pacer(done -> false, false))
              .fit()
              .orElseThrow(),
          MODEL.train(settings, DATA, Cancellation.NEVER),
          settings);
    }
  }

  private static Settings resolve(String preset, String changes) {
    return MODEL.resolve(
        Presets.ALL.stream().filter(one -> one.name().equals(preset)).findFirst().orElseThrow(),
        Changes.parse(SMALL + changes),
        DATA);
  }

  private static void assertSame(Fit actual, Fit expected, Settings settings) {
    assertThat(actual.weights()).usingRecursiveComparison().isEqualTo(expected.weights());
    assertThat(science(actual.evaluate(settings, Cancellation.NEVER)))
        .containsExactlyElementsOf(science(expected.evaluate(settings, Cancellation.NEVER)));
  }

  private static List<Object> science(Result result) {
    return Stream.<Object>concat(
            Stream.of(result.status(), result.measures()),
            result.epochs().stream().map(epoch -> epoch.with(Scores.SECONDS, 0.0)))
        .toList();
  }

  private static Pacer pacer(DoublePredicate pauses, boolean wantsEnd) {
    return new Pacer() {
      @Override
      public void check() {}

      @Override
      public boolean pausesAt(double done) {
        return pauses.test(done);
      }

      @Override
      public boolean wantsEnd() {
        return wantsEnd;
      }
    };
  }

  private static Labelled squashed(Examples part) {
    Labelled rows = Labelled.of(part, BARS.labels());
    return new Labelled(
        Stream.of(rows.rows())
            .map(
                row ->
                    Rows.narrow(
                        IntStream.range(0, row.length)
                            .mapToDouble(i -> 1 / (1 + Math.exp(2 - 2 * row[i])))
                            .toArray()))
            .toArray(float[][]::new),
        rows.labels());
  }
}
