package io.touchline.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.formats.RecordCells;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What apps send where they have no id, as for a visitor who is not signed in. In any letter case,
 * these name nobody.
 */
public final class Placeholders {
  /** In lower case. */
  public static final List<String> ALL =
      List.of(
          "undefined",
          "null",
          "none",
          "anonymous",
          "[object object]",
          "00000000-0000-0000-0000-000000000000",
          "00000000000000000000000000000000");

  private static final byte[][] BYTES =
      ALL.stream().map(id -> id.getBytes(UTF_8)).toArray(byte[][]::new);

  /** A bit for the length of each, which rules out most ids. */
  private static final long LENGTHS =
      ALL.stream().mapToLong(id -> 1L << id.length()).reduce(0, (a, b) -> a | b);

  private Placeholders() {}

  /** Whether an id is missing, blank or a placeholder. */
  public static boolean isNoId(@Nullable String id) {
    if (id == null) {
      return true;
    }
    String bare = id.strip();
    for (String placeholder : ALL) {
      if (placeholder.equalsIgnoreCase(bare)) {
        return true;
      }
    }
    return bare.isEmpty();
  }

  /** Whether a cell holds a placeholder, or JSON's null. Makes no garbage. */
  static boolean isIn(RecordCells cells, int cell) {
    if (!cells.has(cell)) {
      return cells.isNull(cell);
    }
    int length = cells.lengthInBytes(cell);
    if ((LENGTHS >>> length & 1) == 0) {
      return false;
    }
    for (byte[] placeholder : BYTES) {
      if (placeholder.length == length && cells.equalsIgnoringCase(cell, placeholder)) {
        return true;
      }
    }
    return false;
  }
}
