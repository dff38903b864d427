package pcsweep.jobs.input;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import pcsweep.core.data.Dataset;
import pcsweep.core.data.Idx;
import pcsweep.core.data.Labelled;

/** A folder of four IDX files named as MNIST's are, gzipped or not. */
final class IdxFolder {
  private IdxFolder() {}

  static Dataset read(Path folder) throws IOException {
    Idx train = file(folder, "train-images-idx3-ubyte");
    Idx test = file(folder, "t10k-images-idx3-ubyte");
    return new Dataset(
        new Labelled(train.rows(), file(folder, "train-labels-idx1-ubyte").labels()),
        new Labelled(test.rows(), file(folder, "t10k-labels-idx1-ubyte").labels()),
        train.rowShape());
  }

  private static Idx file(Path folder, String name) throws IOException {
    FileSystem files = Locations.fileSystem(folder);
    Path zipped = new Path(folder, name + ".gz");
    Path path = files.exists(zipped) ? zipped : new Path(folder, name);
    try (InputStream in = files.open(path)) {
      InputStream plain = path.equals(zipped) ? new GZIPInputStream(in, 1 << 16) : in;
      return Idx.read(new BufferedInputStream(plain, 1 << 16), Locations.show(path));
    }
  }
}
