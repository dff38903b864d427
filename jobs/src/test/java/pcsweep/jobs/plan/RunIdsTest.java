package pcsweep.jobs.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Embedded;
import pcsweep.core.model.Model;
import pcsweep.core.model.Parameter;
import pcsweep.core.model.Settings;
import pcsweep.jobs.rigged.RiggedModel;

class RunIdsTest {
  @Test
  void aParameterAddedLaterLeavesOldIdsAsTheyAreWhileItHasItsFormerValue() {
    Model old = new RiggedModel();
    Parameter<Double> added = Parameter.real("added", 2, 0, 9, "").formerly(1.0);
    List<Parameter<?>> more = Stream.concat(old.parameters().stream(), Stream.of(added)).toList();
    Model later =
        (Model)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Model.class},
                (proxy, method, arguments) ->
                    method.getName().equals("parameters") ? more : method.invoke(old, arguments));
    Settings settings = old.presets().get(0).values();
    Dataset data = Embedded.toy();
    String id = new RunIds(old).runId(settings, data);

    assertThat(new RunIds(later).runId(settings.with(added, 1), data)).isEqualTo(id);
    assertThat(new RunIds(later).runId(settings.with(added, 2), data)).isNotEqualTo(id);
  }
}
