package pcsweep.jobs.plan;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pcsweep.core.Fingerprint;
import pcsweep.core.data.Data;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;

/**
 * Names a run by what decides its result: the model and its revision, the data's content, and the
 * parameters that have an effect. A change here orphans every stored run.
 */
public final class RunIds {
  private final Model model;
  private final List<Parameter<?>> parameters;

  /** A large grid spells the same few values again and again. */
  private final Map<Object, String> spellings = new HashMap<>();

  public RunIds(Model model) {
    this.model = model;
    parameters =
        model.parameters().stream()
            .filter(parameter -> !parameter.equals(Model.SEED))
            .sorted(Comparator.comparing(Parameter::name))
            .toList();
  }

  public String runId(Settings settings, Data data) {
    return runId(settingId(settings, data), settings);
  }

  /** Whether training on this data repeats the run that some release stored with this id. */
  public boolean canRetrain(String runId, Settings settings, Data data) {
    return Stream.of(data.id(), data.contentId())
        .flatMap(
            dataId ->
                IntStream.rangeClosed(0, model.evaluationRevision(settings))
                    .mapToObj(
                        evaluation ->
                            settingId(
                                settings, dataId, model.revision(settings, data), evaluation)))
        .anyMatch(settingId -> runId(settingId, settings).equals(runId));
  }

  /** Names the encoding that a run shares with others, if its model has one. */
  public Optional<String> encodingId(Run run) {
    return model
        .encoding(run.settings())
        .map(
            deciding ->
                new Fingerprint()
                    .add(run.data().id())
                    .add(model.revision(run.settings(), run.data()))
                    .add(spell(deciding))
                    .id());
  }

  /** Names the course of a run's training, if its model takes snapshots. */
  public Optional<String> courseId(Run run) {
    return model
        .course(run.settings())
        .map(
            course ->
                new Fingerprint()
                    .add(run.data().id())
                    .add(spell(course))
                    .add(run.settings().get(Model.SEED))
                    .id());
  }

  Run identify(Settings settings, Data data, Run.Origin origin) {
    String settingId = settingId(settings, data);
    return new Run(runId(settingId, settings), settingId, settings, data, origin);
  }

  private String settingId(Settings settings, Data data) {
    return settingId(
        settings, data.id(), model.revision(settings, data), model.evaluationRevision(settings));
  }

  private String runId(String settingId, Settings settings) {
    return new Fingerprint()
        .add(settingId)
        .add(model.effective(settings).find(Model.SEED).orElse(-1L))
        .id();
  }

  private String settingId(Settings settings, String dataId, int revision, int evaluationRevision) {
    String text =
        spell(model.effective(settings))
            + (evaluationRevision > 0 ? "evaluation " + evaluationRevision : "");
    return new Fingerprint().add(model.name()).add(revision).add(dataId).add(text).id();
  }

  private String spell(Settings settings) {
    StringBuilder text = new StringBuilder();
    for (Parameter<?> parameter : parameters) {
      Optional<?> value = settings.find(parameter);
      if (value.isPresent() && !value.equals(parameter.former())) {
        String spelling = spellings.computeIfAbsent(value.get(), parameter::spell);
        text.append(parameter.name()).append('=').append(spelling).append('\n');
      }
    }
    return text.toString();
  }
}
