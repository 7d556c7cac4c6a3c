package io.touchline.time;

import io.touchline.coding.Words;
import io.touchline.text.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A time in ISO 8601 that has been read, as a template for others of its minute. Input comes mostly
 * in the order of time, so the next differs only in the digits of its seconds and their fraction.
 */
final class KnownMinute {
  /** Is no time that is taken. */
  static final long OTHER = -1;

  private static final int TO_THE_SECOND = "2024-03-31T01:30:00".length();
  private static final int WORDS = 4;
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_HALVES = 0x0F * ONES;

  private final long startMillis;
  private final int length;

  /** The time's bytes, with a 0 for each digit that may differ. */
  private final long[] words = new long[WORDS];

  /** All bits of those digits. */
  private final long[] digits = new long[WORDS];

  private KnownMinute(byte[] bytes, int from, int to, long millis) {
    length = to - from;
    int point = from + TO_THE_SECOND;
    for (int at = point - 2; at < to; at++) {
      if (Bytes.isDigit(bytes[at])) {
        digits[(at - from) / Long.BYTES] |= 0xFFL << (Byte.SIZE * (at - from));
      } else if (at != point || bytes[at] != '.') {
        break;
      }
    }
    for (int i = 0; i * Long.BYTES < length; i++) {
      words[i] = Words.at(bytes, from + i * Long.BYTES, to) & ~(digits[i] & LOW_HALVES);
    }
    startMillis = millis - millisIn(Words.at(bytes, from + 2 * Long.BYTES, to) ^ words[2]);
  }

  /** Null if a time that was read as these milliseconds has another form. */
  static @Nullable KnownMinute of(byte[] bytes, int from, int to, long millis) {
    return to - from >= TO_THE_SECOND
            && to - from <= WORDS * Long.BYTES
            && Bytes.isDigit(bytes[from + 3])
            && bytes[from + 4] == '-'
            && bytes[from + 7] == '-'
            && bytes[from + 13] == ':'
            && bytes[from + 16] == ':'
            && bytes[from + 17] < '6'
        ? new KnownMinute(bytes, from, to, millis)
        : null;
  }

  /** Unix milliseconds, or {@link #OTHER} for text of another minute or form. */
  long millis(byte[] bytes, int from, int to) {
    if (to - from != length
        || Words.at(bytes, from) != words[0]
        || Words.at(bytes, from + Long.BYTES) != words[1]) {
      return OTHER;
    }
    long seconds = Words.at(bytes, from + 2 * Long.BYTES, to) ^ words[2];
    long rest = length > 3 * Long.BYTES ? Words.at(bytes, from + 3 * Long.BYTES, to) ^ words[3] : 0;
    int millis = millisIn(seconds);
    return (misfits(seconds, digits[2]) | misfits(rest, digits[3])) == 0 && millis < 60_000
        ? startMillis + millis
        : OTHER;
  }

  /** Zero if a word differs from the template's by 0 to 9 at each digit, and nowhere else. */
  private static long misfits(long difference, long digits) {
    return (difference & ~digits) | ((difference | (difference + 6 * ONES)) & ~LOW_HALVES);
  }

  /** From the values of the digits in {@code :ss.SSS}. */
  private static int millisIn(long word) {
    int seconds = 10 * (byte) (word >>> 8) + (byte) (word >>> 16);
    int hundredths = 10 * (byte) (word >>> 32) + (byte) (word >>> 40);
    return 1000 * seconds + 10 * hundredths + (byte) (word >>> 48);
  }
}
