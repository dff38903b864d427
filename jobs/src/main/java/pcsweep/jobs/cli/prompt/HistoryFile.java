package pcsweep.jobs.cli.prompt;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;
import static java.nio.file.attribute.PosixFilePermissions.fromString;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import pcsweep.jobs.console.Console;

/** Where a user's statements are kept: in their XDG state folder, for them alone to read. */
final class HistoryFile {
  private HistoryFile() {}

  /** Makes the file if it is new. If it cannot be written, says so and returns nothing. */
  static Optional<Path> open(Map<String, String> environment, Console console) {
    Path folder = stateFolder(environment).resolve("pcsweep");
    Path file = folder.resolve("sql_history");
    try {
      Files.createDirectories(folder, asFileAttribute(fromString("rwx------")));
      Files.newByteChannel(file, Set.of(CREATE, APPEND), asFileAttribute(fromString("rw-------")))
          .close();
      return Optional.of(file);
    } catch (IOException e) {
      console.say(file + " cannot be written, so the history will not be kept.");
      return Optional.empty();
    }
  }

  /** XDG counts only an absolute path. */
  private static Path stateFolder(Map<String, String> environment) {
    Path chosen = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return chosen.isAbsolute() ? chosen : Path.of(home, ".local", "state");
  }
}
