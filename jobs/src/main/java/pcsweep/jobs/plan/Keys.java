package pcsweep.jobs.plan;

import com.typesafe.config.ConfigFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import pcsweep.core.model.Domain;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Preset;
import pcsweep.core.model.Settings;
import pcsweep.jobs.input.Source;

/** The keys that a sweep file may set for one model, however they are spelled. */
public final class Keys {
  public static final Parameter<String> MODEL =
      new Parameter<>("model", new Domain.Text("a model's name"), "pcn", "what is trained");
  public static final Parameter<String> PRESET =
      new Parameter<>(
          "preset", new Domain.Text("a preset's name"), "", "supplies the values that are not set");
  public static final Parameter<Boolean> KEEP_WEIGHTS =
      new Parameter<>("keep_weights", new Domain.Flag(), false, "store the trained weights");
  public static final Parameter<Boolean> KEEP_EXAMPLES =
      new Parameter<>(
          "keep_examples",
          new Domain.Flag(),
          false,
          "store and show real rows of data that is not built in; an explicit false removes stored ones");

  /** The keys that say what is stored. They are part of no run's id, and of no design. */
  public static final List<Parameter<?>> OF_STORAGE = List.of(KEEP_WEIGHTS, KEEP_EXAMPLES);

  private final Model model;
  private final List<Parameter<?>> all;

  public Keys(Model model) {
    this.model = model;
    all =
        Stream.of(List.<Parameter<?>>of(PRESET), Source.PARAMETERS, model.parameters(), OF_STORAGE)
            .flatMap(List::stream)
            .toList();
  }

  /** Every key that can be fixed or swept. */
  public List<Parameter<?>> all() {
    return all;
  }

  /** The keys that a {@linkplain Sweep#text checked file} fixes, each with its value. */
  public Map<Parameter<?>, String> fixedIn(String text) {
    Map<Parameter<?>, String> fixed = new HashMap<>();
    for (Entry entry : Entry.of(ConfigFactory.parseString(text).root())) {
      find(entry.key())
          .ifPresent(
              key ->
                  key.domain()
                      .parse(entry.unwrapped())
                      .ifPresent(value -> fixed.put(key, key.spell(value))));
    }
    return fixed;
  }

  Optional<Parameter<?>> find(String written) {
    return all.stream().filter(parameter -> same(parameter.name(), written)).findFirst();
  }

  /** The preset that these settings name, or the model's default. */
  Preset preset(Settings settings) {
    return settings.find(PRESET).flatMap(this::preset).orElse(model.presets().get(0));
  }

  Optional<Preset> preset(String written) {
    return model.presets().stream().filter(preset -> same(preset.name(), written)).findFirst();
  }

  List<String> presetNames() {
    return model.presets().stream().map(Preset::name).toList();
  }

  static boolean same(String name, String written) {
    return fold(name).equals(fold(written));
  }

  /** Letter case and separators do not count, and the paper's symbols stand for their names. */
  static String fold(String written) {
    return Domain.Choice.fold(written)
        .replace("λ", "lambda")
        .replace("τ", "tau")
        .replace("γ", "gamma")
        .replace("ν", "nu");
  }
}
