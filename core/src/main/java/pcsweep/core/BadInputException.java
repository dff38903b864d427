package pcsweep.core;

import java.util.List;

/** Something that the user gave is wrong. The message says where and why, a problem to a line. */
public final class BadInputException extends IllegalArgumentException {
  public BadInputException(String problem) {
    super(problem);
  }

  public BadInputException(String problem, Throwable cause) {
    super(problem, cause);
  }

  public BadInputException(List<String> problems) {
    super(String.join("\n", problems));
  }
}
