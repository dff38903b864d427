package pcsweep.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A SHA-256 hash of a sequence of values, the source of every id. */
public final class Fingerprint {
  private final MessageDigest digest = sha256();
  private ByteBuffer buffer = ByteBuffer.allocate(Long.BYTES);

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  public Fingerprint add(long value) {
    digest.update(buffer.clear().putLong(value).flip());
    return this;
  }

  public Fingerprint add(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    add(bytes.length).digest.update(bytes);
    return this;
  }

  public Fingerprint add(float[] values) {
    add(values.length);
    int size = values.length * Float.BYTES;
    if (buffer.capacity() < size) {
      buffer = ByteBuffer.allocate(size);
    }
    buffer.clear().asFloatBuffer().put(values);
    digest.update(buffer.array(), 0, size);
    return this;
  }

  /** The first 64 bits in hexadecimal: a million ids collide with probability 3e-8. */
  public String id() {
    return HexFormat.of().formatHex(digest.digest(), 0, 8);
  }
}
