package io.touchline.formats;

import io.touchline.coding.Words;
import io.touchline.text.Bytes;
import java.util.Arrays;

/**
 * The last plain JSON object, as a template for the next. A producer writes the same names and
 * punctuation in event after event, so those bytes are only compared, and only the values are read.
 * A plain object is flat, and holds whole numbers and text without escapes. With Jackson in its
 * place, a replay of views takes a fifth longer.
 */
final class JsonModel {
  static final int NOT_PLAIN = Integer.MAX_VALUE - 1;

  /**
   * The bytes before a value, or after the last, with any quotes around the values.
   *
   * @param words those bytes, with zeros after the last
   */
  private record Gap(long[] words, int length, boolean opensText) {
    boolean standsAt(byte[] bytes, int at) {
      int last = words.length - 1;
      long difference = Words.at(bytes, at + last * Long.BYTES, at + length) ^ words[last];
      for (int i = 0; i < last; i++) {
        difference |= Words.at(bytes, at + i * Long.BYTES) ^ words[i];
      }
      return difference == 0;
    }
  }

  private Gap[] gaps = new Gap[16];
  private int count;
  private boolean whole;

  void clear() {
    count = 0;
    whole = false;
  }

  void addGap(byte[] bytes, int from, int to) {
    if (count == gaps.length) {
      gaps = Arrays.copyOf(gaps, 2 * count);
    }
    long[] words = new long[(to - from + Long.BYTES - 1) / Long.BYTES];
    for (int i = 0; i < words.length; i++) {
      words[i] = Words.at(bytes, from + i * Long.BYTES, to);
    }
    gaps[count++] = new Gap(words, to - from, bytes[to - 1] == '"');
  }

  void addLastGap(byte[] bytes, int from, int to) {
    addGap(bytes, from, to);
    whole = true;
  }

  /**
   * Fills the cells, if the bytes begin with an object that differs from the model in plain values
   * alone, and says where it ends; otherwise {@link #NOT_PLAIN}.
   *
   * @param asciiOnly whether no other text is plain, since nobody has checked that it is UTF-8
   */
  int read(byte[] bytes, int from, int to, boolean asciiOnly, RecordCells cells) {
    cells.clear();
    int at = from;
    for (int i = 0; whole && at < to; i++) {
      Gap gap = gaps[i];
      int value = at + gap.length;
      if (value > to || !gap.standsAt(bytes, at)) {
        break;
      } else if (i == count - 1) {
        return value;
      }
      // The next gap begins with a text's closing quote, and so refuses any other end.
      at =
          gap.opensText
              ? Bytes.indexOfJsonSpecial(bytes, value, to, asciiOnly)
              : digitsEnd(bytes, value, to);
      if (at < to) {
        cells.add(bytes, value, at);
      }
    }
    return NOT_PLAIN;
  }

  /** Where the closing quote stands, of text without escapes or control characters. */
  static int textEnd(byte[] bytes, int from, int to) {
    int at = Bytes.indexOfJsonSpecial(bytes, from, to, false);
    return at < to && bytes[at] == '"' ? at : NOT_PLAIN;
  }

  static int digitsEnd(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && Bytes.isDigit(bytes[at])) {
      at++;
    }
    return at == from || (bytes[from] == '0' && at > from + 1) ? NOT_PLAIN : at;
  }
}
