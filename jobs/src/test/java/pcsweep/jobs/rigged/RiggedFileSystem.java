package pcsweep.jobs.rigged;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * The local disk under the scheme {@code rigged}, so without a lock. A folder's name can ask for a
 * fault just as a batch's file is to be moved into one table: {@code halt-at-samples}, say.
 */
public final class RiggedFileSystem extends RawLocalFileSystem {
  public static final String SETTING = "fs.rigged.impl";

  @Override
  public URI getUri() {
    return URI.create("rigged:///");
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    Path table = to.getParent();
    if (!to.getName().contains("schema")) {
      String folder = table.getParent().getName();
      if (folder.equals("halt-at-" + table.getName())) {
        Runtime.getRuntime().halt(99);
      } else if (folder.equals("full-at-" + table.getName())) {
        throw new IOException("No space left on device");
      }
    }
    return super.rename(from, to);
  }
}
