package pcsweep.core.pcn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import pcsweep.core.Cancellation;
import pcsweep.core.Fixtures;
import pcsweep.core.data.Dataset;
import pcsweep.core.linalg.grid.Grid;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.core.pcn.network.Architecture;
import pcsweep.core.pcn.network.Network;

/** Small runs on {@link Fixtures#bars}, with settings written as "name=value name=1,2". */
final class Changes {
  static final Pcn MODEL = new Pcn();
  static final Dataset BARS = Fixtures.bars();
  static final String CONVOLUTIONAL = "convolutions=4,4 hidden=8 ";
  static final String RESIDUAL_NETWORK = "residual=true hidden=12 depth=5 ";

  static final String BIDIRECTIONAL =
      "hidden=12,10 bias=true top_down=0.01 rule=adam gamma=3 inference=gradient ";

  private Changes() {}

  static Settings resolve(String changes) {
    return MODEL.resolve(
        Presets.BALANCED,
        parse("batch=16 epochs=6 gamma=2 lambda_m=0 generate_taus=10 " + changes),
        BARS);
  }

  static Settings parse(String changes) {
    Settings given = Settings.NONE;
    for (String change : changes.split(" +", -1)) {
      for (Parameter<?> parameter : Parameters.ALL) {
        if (change.startsWith(parameter.name() + "=")) {
          String value = change.substring(parameter.name().length() + 1);
          given =
              given.with(parameter, value.contains(",") ? List.of(value.split(",", -1)) : value);
          change = "";
        }
      }
      assertThat(change).as("a parameter").isEmpty();
    }
    return given;
  }

  static TrainedNetwork train(String changes) {
    return MODEL.train(resolve(changes), BARS, Cancellation.NEVER);
  }

  static Network untrained(Settings settings) {
    return Network.random(Architecture.of(settings, Grid.of(BARS.shape()), 4), settings);
  }
}
