package pcsweep.jobs.input;

import java.io.IOException;
import pcsweep.core.BadInputException;
import pcsweep.core.data.Data;

/** Unlabelled images, for the models that learn from patches. */
final class ImageSources {
  private ImageSources() {}

  @SuppressWarnings("DoNotCallSuggester")
  static Data read(Source source) throws IOException {
    throw new BadInputException(source.dataset() + ": only labelled data can be read");
  }
}
