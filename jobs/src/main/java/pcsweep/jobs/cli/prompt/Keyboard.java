package pcsweep.jobs.cli.prompt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jline.terminal.Attributes;
import org.jline.terminal.Attributes.ControlChar;
import org.jline.terminal.Attributes.LocalFlag;
import org.jline.terminal.Attributes.OutputFlag;
import org.jline.terminal.Terminal;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.impl.ExternalTerminal;
import org.jline.terminal.impl.exec.ExecTerminalProvider;
import org.jline.terminal.spi.SystemStream;

/**
 * The terminal on standard input, taken over until this is closed.
 *
 * <p>JLine drives it with stty, since its native code would not survive the jar's relocation. A
 * real Ctrl-C would kill an stty that is under way. So the device is set up once, to pass Ctrl-C on
 * as a character, and the prompt gets a terminal that JLine emulates on top of it.
 */
public final class Keyboard implements AutoCloseable {
  private static final int NO_KEY = 0;

  private final Terminal device;
  private final Terminal emulated;

  public Keyboard() throws IOException {
    device =
        new ExecTerminalProvider()
            .sysTerminal(
                "device",
                System.getenv("TERM"),
                /* ansiPassThrough= */ false,
                UTF_8,
                UTF_8,
                UTF_8,
                /* nativeSignals= */ true,
                Terminal.SignalHandler.SIG_DFL,
                /* paused= */ false,
                SystemStream.Output);
    Attributes usual = device.enterRawMode();
    Attributes raw = device.getAttributes();
    // Ctrl-Z still suspends.
    raw.setLocalFlag(LocalFlag.ISIG, true);
    raw.setControlChar(ControlChar.VINTR, NO_KEY);
    device.setAttributes(raw);

    emulated =
        new ExternalTerminal(
            "emulated",
            device.getType(),
            device.input(),
            CloseShieldOutputStream.wrap(device.output()),
            UTF_8);
    // What is typed ahead stays out of an answer, and the device already translates line ends.
    usual.setLocalFlag(LocalFlag.ECHO, false);
    usual.setOutputFlag(OutputFlag.OPOST, false);
    emulated.setAttributes(usual);
    emulated.setSize(device.getSize());

    device.handle(Signal.WINCH, this::passOn);
    device.handle(
        Signal.CONT,
        signal -> {
          device.setAttributes(raw);
          passOn(signal);
        });
  }

  /** Whether standard input is a terminal, wherever the output goes. */
  public static boolean isStandardInput() {
    return new ExecTerminalProvider().isSystemStream(SystemStream.Input);
  }

  public Terminal terminal() {
    return emulated;
  }

  private void passOn(Signal signal) {
    emulated.setSize(device.getSize());
    emulated.raise(signal);
  }

  @Override
  public void close() throws IOException {
    try (device) {
      emulated.close();
    }
  }
}
