package pcsweep.core.vision;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pcsweep.core.data.Images;
import pcsweep.core.data.Patches;
import pcsweep.core.model.Fit;
import pcsweep.core.model.Result;
import pcsweep.core.model.Settings;
import pcsweep.core.model.Tensor;

/** An image model's weights, with how training went. */
record Trained(
    ImageModel model,
    Images images,
    Weights learned,
    @Nullable String divergence,
    List<Map<String, Object>> epochs,
    double seconds)
    implements Fit {

  @Override
  public Result evaluate(Settings settings, Runnable checkpoint) {
    if (divergence != null) {
      return diverged(divergence);
    }
    Patches patches = Patches.of(images, model.recipe(settings), checkpoint);
    Findings findings = new Findings(checkpoint);
    try {
      model.assess(learned, images, patches, new Run(settings, checkpoint), findings);
      return findings.result(epochs, seconds);
    } catch (Divergence e) {
      return diverged("evaluation diverged: " + e.getMessage());
    }
  }

  @Override
  public List<Tensor> weights() {
    return learned.tensors();
  }

  private Result diverged(String message) {
    return new Result(message, Map.of(), epochs, List.of(), seconds);
  }
}
