package io.touchline.coding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads short runs of bytes eight at a time, as words. For an id of a few bytes, the JDK's range
 * checks and loops over single bytes cost several times the work itself.
 */
public final class Words {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private Words() {}

  /** Eight bytes, the first the lowest, with zeros for any past the array's end. */
  public static long at(byte[] bytes, int from) {
    return from <= bytes.length - Long.BYTES ? (long) WORD.get(bytes, from) : last(bytes, from);
  }

  /** The same with zeros from {@code to} on, which must lie after {@code from}. */
  public static long at(byte[] bytes, int from, int to) {
    return at(bytes, from) & first(to - from);
  }

  /** Whether a range of one array stands in another as well. */
  public static boolean equal(byte[] bytes, int from, int to, byte[] other, int otherFrom) {
    long difference = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      difference |= (at(bytes, at) ^ at(other, otherFrom + at - from)) & first(to - at);
    }
    return difference == 0;
  }

  /** A mask of a word's first bytes, at least one; of all eight, if more are asked for. */
  public static long first(int bytes) {
    return -1L >>> (Byte.SIZE * Math.max(0, Long.BYTES - bytes));
  }

  /** Copies two words, which both arrays must have room for. */
  static void copyTwo(byte[] source, int from, byte[] target, int to) {
    WORD.set(target, to, (long) WORD.get(source, from));
    WORD.set(target, to + Long.BYTES, (long) WORD.get(source, from + Long.BYTES));
  }

  /**
   * A quick hash for tables in memory, whose upper bits are the best. It is never stored. Similar
   * texts can share all its bits, so the texts must be compared too.
   */
  public static long hash(int seed, byte[] bytes, int from, int to) {
    long hash = ((long) seed << 32 | (to - from + 1)) * GOLDEN_RATIO;
    for (int at = from; at < to; at += Long.BYTES) {
      hash = (hash ^ (hash >>> 32) ^ at(bytes, at, to)) * GOLDEN_RATIO;
    }
    return hash;
  }

  private static long last(byte[] bytes, int from) {
    long word = 0;
    for (int at = bytes.length - 1; at >= from; at--) {
      word = word << Byte.SIZE | (bytes[at] & 0xFF);
    }
    return word;
  }
}
