package pcsweep.jobs.cli.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import pcsweep.core.BadInputException;

/** A file that the user asked a command to write. */
public final class OutputFile {
  private OutputFile() {}

  public static void makeFolder(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new BadInputException("cannot make the folder " + folder + ": " + e, e);
    }
  }

  public static void write(Path file, byte[] content) {
    try {
      Files.write(file, content);
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
  }
}
