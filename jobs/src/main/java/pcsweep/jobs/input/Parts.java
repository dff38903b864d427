package pcsweep.jobs.input;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Examples;

/** The training part of a data set, and perhaps a test part. Each is read when it is asked for. */
interface Parts {
  Part train(Reading reading) throws IOException;

  default Optional<Part> test(Reading reading) throws IOException {
    return Optional.empty();
  }

  default Part testOrAll(Reading reading) throws IOException {
    Optional<Part> test = test(reading);
    return test.isPresent() ? test.get() : train(reading);
  }

  static Parts of(String name, Dataset data) {
    return new Parts() {
      @Override
      public Part train(Reading reading) {
        return part(data.train());
      }

      @Override
      public Optional<Part> test(Reading reading) {
        return Optional.of(part(data.test()));
      }

      private Part part(Examples examples) {
        List<String> labels =
            Arrays.stream(examples.classes()).mapToObj(data.labels()::get).toList();
        return Part.of(name, examples.rows(), labels, data.shape());
      }
    };
  }
}
