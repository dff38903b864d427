package pcsweep.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;
import pcsweep.jobs.cli.Main;
import pcsweep.jobs.console.Console;

/** What a command printed, and how it exited. */
public record Reply(int status, String out, String err) {
  /** Runs a command in this JVM. */
  public static Reply of(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8), false);
    int status =
        Main.run(console, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
    return new Reply(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Asserts that the command succeeded. */
  public Reply ok() {
    assertThat(status).as(err).isZero();
    return this;
  }

  /** Asserts that the command refused its input without a stack trace, and returns the message. */
  public String refusal() {
    assertThat(status).as(out + err).isEqualTo(2);
    assertThat(err).doesNotContain("\tat ");
    return err;
  }
}
