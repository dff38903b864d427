package pcsweep.core.vision;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.random.RandomGenerator;
import pcsweep.core.Seeds;
import pcsweep.core.linalg.Engine;
import pcsweep.core.model.Column;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;

/** What an algorithm needs besides its data: settings, randomness, cancellation and a log. */
final class Run {
  static final Column SECONDS = Column.real("seconds", "time since the row before");

  private final Settings settings;
  private final Runnable checkpoint;
  private final List<Map<String, Object>> epochs = new ArrayList<>();
  private long lastLogged = System.nanoTime();

  Run(Settings settings, Runnable checkpoint) {
    this.settings = settings;
    this.checkpoint = checkpoint;
  }

  <T> T get(Parameter<T> parameter) {
    return settings.get(parameter);
  }

  int count(Parameter<Long> parameter) {
    return Math.toIntExact(get(parameter));
  }

  Engine engine() {
    return get(Model.ENGINE);
  }

  Runnable checkpoint() {
    return checkpoint;
  }

  RandomGenerator random(String purpose) {
    return Seeds.stream(get(Model.SEED), purpose);
  }

  /** Adds a row to the table of epochs; a value that is not finite ends the run. */
  void log(Column column, double value) {
    if (!Double.isFinite(value)) {
      throw new Divergence(column.name() + " ran away");
    }
    long now = System.nanoTime();
    epochs.add(Map.of(column.name(), value, SECONDS.name(), (now - lastLogged) / 1e9));
    lastLogged = now;
    checkpoint.run();
  }

  List<Map<String, Object>> epochs() {
    return List.copyOf(epochs);
  }
}
