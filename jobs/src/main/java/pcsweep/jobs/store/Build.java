package pcsweep.jobs.store;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.CodeSource;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Which pcsweep this is. The commit is unknown to a build that was made outside Git. */
record Build(String version, @Nullable String commit, @Nullable Boolean clean) {
  static final Build THIS = read();

  /** Tells builds apart. Edits that no commit names show in the size of the jar. */
  String identity() {
    CodeSource jar = Build.class.getProtectionDomain().getCodeSource();
    boolean named = Boolean.TRUE.equals(clean) || jar == null;
    return this
        + (named
            ? ""
            : " "
                + Optional.ofNullable(FileUtils.toFile(jar.getLocation()))
                    .map(File::length)
                    .orElse(0L));
  }

  private static Build read() {
    Properties git = new Properties();
    try (InputStream in = Build.class.getResourceAsStream("build.properties")) {
      if (in != null) {
        git.load(in);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String dirty = git.getProperty("git.dirty");
    return new Build(
        requireNonNullElse(Build.class.getPackage().getImplementationVersion(), "unpackaged"),
        git.getProperty("git.commit.id"),
        dirty == null ? null : dirty.equals("false"));
  }
}
