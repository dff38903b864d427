package pcsweep.core;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * Saves the state of a training, or puts it back. A class with state has one method, {@code
 * transfer}, that does either: it passes each field through the tape, as in {@code rho =
 * tape.pass(rho)}. So what is read cannot drift apart from what is written.
 */
public final class Tape {
  /** A snapshot comes from a file, so it may hold only plain values. */
  private static final ObjectInputFilter PLAIN_VALUES =
      ObjectInputFilter.Config.createFilter(
          "maxdepth=12;java.lang.*;java.util.*;pcsweep.core.model.Measures;org.apache.commons.math3.random.*;!*");

  private final UnaryOperator<Object> passage;

  private Tape(UnaryOperator<Object> passage) {
    this.passage = passage;
  }

  /** The snapshot of some state, which ends with its checksum. */
  public static byte[] save(Consumer<Tape> transfer) {
    List<Object> values = new ArrayList<>();
    transfer.accept(
        new Tape(
            value -> {
              values.add(value);
              return value;
            }));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (CheckedOutputStream checked = new CheckedOutputStream(bytes, new CRC32());
        ObjectOutputStream out = new ObjectOutputStream(checked)) {
      out.writeObject(values);
      out.flush();
      bytes.write(
          ByteBuffer.allocate(Long.BYTES).putLong(checked.getChecksum().getValue()).array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Puts a snapshot's state back. A snapshot that is damaged changes nothing. */
  public static void restore(byte[] snapshot, Consumer<Tape> transfer) {
    if (!isSound(snapshot)) {
      return;
    }
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(snapshot))) {
      in.setObjectInputFilter(PLAIN_VALUES);
      Iterator<?> values = ((List<?>) in.readObject()).iterator();
      transfer.accept(new Tape(current -> values.next()));
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("a snapshot cannot be read", e);
    }
  }

  /** The value itself while saving, and the saved one while restoring. */
  @SuppressWarnings("unchecked") // The same code passed a value at this place when it saved.
  public <T> T pass(T value) {
    return (T) passage.apply(value);
  }

  private static boolean isSound(byte[] snapshot) {
    int length = snapshot.length - Long.BYTES;
    if (length < 0) {
      return false;
    }
    CRC32 checksum = new CRC32();
    checksum.update(snapshot, 0, length);
    return checksum.getValue() == ByteBuffer.wrap(snapshot).getLong(length);
  }
}
