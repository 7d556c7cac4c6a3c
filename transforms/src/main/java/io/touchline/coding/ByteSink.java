package io.touchline.coding;

import java.nio.ByteBuffer;

/** A growing buffer that a value is encoded into. */
final class ByteSink {
  private ByteBuffer buffer = ByteBuffer.allocate(128);

  /** Writes a number in as few bytes as its size needs, seven bits to the byte. */
  void writeNumber(long value) {
    ByteBuffer out = room(10);
    long rest = (value << 1) ^ (value >> 63);
    while ((rest & ~0x7FL) != 0) {
      out.put((byte) (rest | 0x80));
      rest >>>= 7;
    }
    out.put((byte) rest);
  }

  /** The buffer, with space for that many more bytes. */
  ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      int capacity = Math.max(2 * buffer.capacity(), buffer.position() + bytes + 64);
      buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
    }
    return buffer;
  }

  static long readNumber(ByteBuffer in) {
    long bits = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      bits |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (bits >>> 1) ^ -(bits & 1);
      }
    }
  }
}
