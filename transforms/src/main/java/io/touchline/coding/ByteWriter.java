package io.touchline.coding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Appends numbers and text to a growing array, for a {@link ByteReader}. Checkpoints hold these
 * encodings: change none.
 */
public final class ByteWriter {
  private static final int LONGEST_NUMBER = 10;

  /** Most ids are no longer, and copying this much costs less than choosing by their length. */
  private static final int SHORT = 2 * Long.BYTES;

  private byte[] bytes;
  private int size;

  public ByteWriter() {
    this(128);
  }

  public ByteWriter(int capacity) {
    bytes = new byte[capacity];
  }

  /** Maps 0, -1, 1, -2 ... to 0, 1, 2, 3 ..., so that a number near zero has few bits. */
  public static long zigzag(long value) {
    return (value << 1) ^ (value >> 63);
  }

  /** Writes a varint: seven bits to the byte, the lowest first. A negative number takes ten. */
  public ByteWriter unsigned(long value) {
    if (value >>> 7 != 0 || size == bytes.length) {
      return longer(value);
    }
    bytes[size++] = (byte) value;
    return this;
  }

  private ByteWriter longer(long value) {
    byte[] out = withRoomFor(LONGEST_NUMBER);
    int at = size;
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      out[at++] = (byte) (rest | 0x80);
    }
    out[at] = (byte) rest;
    size = at + 1;
    return this;
  }

  public ByteWriter signed(long value) {
    return unsigned(zigzag(value));
  }

  public ByteWriter flag(boolean value) {
    return unsigned(value ? 1 : 0);
  }

  /** Writes the length of the text in UTF-8, and those bytes. */
  public ByteWriter text(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    return unsigned(utf8.length).bytes(utf8, 0, utf8.length);
  }

  public ByteWriter bytes(byte[] source, int from, int to) {
    if (to - from <= SHORT && Math.min(source.length - from, bytes.length - size) >= SHORT) {
      Words.copyTwo(source, from, bytes, size);
    } else {
      System.arraycopy(source, from, withRoomFor(to - from), size, to - from);
    }
    size += to - from;
    return this;
  }

  /** Adds that many bytes, for the caller to fill before anything else is written. */
  ByteBuffer reserve(int length) {
    ByteBuffer reserved = ByteBuffer.wrap(withRoomFor(length), size, length);
    size += length;
    return reserved;
  }

  public int size() {
    return size;
  }

  /** Returns what was written, and starts again empty. */
  public byte[] take() {
    byte[] written = Arrays.copyOf(bytes, size);
    size = 0;
    return written;
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
  }

  private byte[] withRoomFor(int more) {
    return bytes.length - size < more ? grown(more) : bytes;
  }

  private byte[] grown(int more) {
    bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more + 64));
    return bytes;
  }
}
