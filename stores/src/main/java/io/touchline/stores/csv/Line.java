package io.touchline.stores.csv;

import java.util.Arrays;

/**
 * A line of a result file, and the key that gives its place there.
 *
 * @param text UTF-8, with its line ending
 */
public record Line(byte[] key, byte[] text) implements Comparable<Line> {
  /** By key and then by text, so that the same lines always give the same file. */
  @Override
  public int compareTo(Line other) {
    int byKey = Arrays.compareUnsigned(key, other.key);
    return byKey != 0 ? byKey : Arrays.compareUnsigned(text, other.text);
  }
}
