package io.touchline.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.coding.Words;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;

/**
 * Searches in text that is still bytes. A range is {@code from} up to, not including, {@code to}.
 */
public final class Bytes {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private static final byte[] UTF_8_MARK = ByteOrderMark.UTF_8.getBytes();

  private Bytes() {}

  /** Where an ASCII character first stands, or {@code to}. Looks at eight bytes at a time. */
  public static int indexOf(byte[] bytes, int from, int to, char wanted) {
    for (int at = from; at < to; at += Long.BYTES) {
      long found = below(Words.at(bytes, at) ^ (ONES * wanted), 1);
      if (found != 0) {
        return Math.min(to, at + Long.numberOfTrailingZeros(found) / Byte.SIZE);
      }
    }
    return Math.max(from, to);
  }

  /**
   * Where the first quote, backslash or control character stands, or {@code to}.
   *
   * @param orBeyondAscii whether to stop at any such character too
   */
  public static int indexOfJsonSpecial(byte[] bytes, int from, int to, boolean orBeyondAscii) {
    long beyond = orBeyondAscii ? HIGH_BITS : 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Words.at(bytes, at);
      // With that bit flipped, a quote is the next byte after the control characters.
      long found = below(word ^ (ONES * 2), ' ' + 1) | below(word ^ (ONES * '\\'), 1);
      found |= word & beyond;
      if (found != 0) {
        return Math.min(to, at + (Long.numberOfTrailingZeros(found) >> 3));
      }
    }
    return Math.max(from, to);
  }

  /** A mask whose lowest set bit is in the first of the eight bytes that is below the limit. */
  private static long below(long word, int limit) {
    return (word - ONES * limit) & ~word & HIGH_BITS;
  }

  /** Where the first byte stands that is not white space, or {@code to}. */
  public static int skipSpace(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Where the range ends without its trailing white space. */
  public static int trimEnd(byte[] bytes, int from, int to) {
    int end = to;
    while (end > from && isSpace(bytes[end - 1])) {
      end--;
    }
    return end;
  }

  public static boolean isSpace(byte b) {
    return b <= ' ' && (b == ' ' || b == '\t' || b == '\r' || b == '\n');
  }

  public static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  public static boolean isAscii(byte[] bytes, int from, int to) {
    long seen = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      seen |= Words.at(bytes, at, to);
    }
    return (seen & HIGH_BITS) == 0;
  }

  public static boolean isUtf8(byte[] bytes, int from, int to) {
    try {
      if (!isAscii(bytes, from, to)) {
        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
      }
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  /** Refuses a record that is too long, or is not text. Says whether it is all ASCII. */
  public static boolean requireRecord(byte[] bytes, int from, int to) {
    if (to - from > Limits.RECORD_BYTES) {
      throw BadRecord.tooLong();
    }
    boolean ascii = isAscii(bytes, from, to);
    if (!ascii && !isUtf8(bytes, from, to)) {
      throw new BadRecord(
          BadRecord.NOT_UTF_8, "for a file, name its encoding, as in --encoding=windows-1252");
    }
    return ascii;
  }

  /** How many bytes at the start of a message are UTF-8's byte-order mark: three or none. */
  public static int markLength(byte[] bytes) {
    return Arrays.equals(bytes, 0, Math.min(bytes.length, 3), UTF_8_MARK, 0, 3) ? 3 : 0;
  }

  /** The {@link String#hashCode} of the text, which needs no string if it is ASCII. */
  public static int hashCodeOf(byte[] bytes, int from, int to) {
    int hash = 0;
    // The odd bytes go first, behind zeros, which add nothing.
    for (int at = from, odd = (to - from - 1) & 7; at < to; at += odd + 1, odd = 7) {
      long word = Words.at(bytes, at) << (Byte.SIZE * (7 - odd));
      if ((word & HIGH_BITS) != 0) {
        return text(bytes, from, to).hashCode();
      }
      long pairs = (word & 0x00FF00FF00FF00FFL) * 31 + (word >>> 8 & 0x00FF00FF00FF00FFL);
      long fours = (pairs & 0x0000FFFF0000FFFFL) * 961 + (pairs >>> 16 & 0x0000FFFF0000FFFFL);
      hash = (hash * (961 * 961) + (int) fours) * (961 * 961) + (int) (fours >>> 32);
    }
    return hash;
  }

  public static String text(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }
}
