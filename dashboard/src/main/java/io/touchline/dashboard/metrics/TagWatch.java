package io.touchline.dashboard.metrics;

import io.touchline.stores.rows.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * When each tag was last heard. A tag's own clock may be wrong, so this watches its rows change. A
 * tag that the store no longer lists on its field is remembered for a day.
 */
final class TagWatch {
  private static final Duration REMEMBERED = Duration.ofDays(1);

  /** A tag's newest per-second row, and when that was sent by this machine's clock. */
  record Heard(Row row, Instant at) {}

  private final Map<String, Heard> byTag = new HashMap<>();
  private Instant lastLook = Instant.MIN;

  /**
   * Takes the newest rows of all fields, and gives each tag once, the last heard first.
   *
   * @param newest the time after which no frame has come
   */
  List<Heard> look(List<Row> rows, Instant newest, Instant now) {
    Map<String, Row> listed = new HashMap<>();
    rows.forEach(
        row -> listed.merge(row.text("tag"), row, (a, b) -> time(a).isAfter(time(b)) ? a : b));
    listed.forEach(
        (tag, row) -> {
          Heard before = byTag.get(tag);
          if (before == null || !time(before.row).equals(time(row))) {
            Instant earliest = before == null ? Instant.MIN : lastLook;
            Instant at = time(row).isBefore(earliest) ? earliest : time(row);
            byTag.put(tag, new Heard(row, at.isAfter(newest) ? newest : at));
          }
        });
    Instant forgotten = now.minus(REMEMBERED);
    byTag
        .entrySet()
        .removeIf(
            tag -> !listed.containsKey(tag.getKey()) && tag.getValue().at.isBefore(forgotten));
    lastLook = now;
    return byTag.values().stream()
        .sorted(
            Comparator.comparing(Heard::at).reversed().thenComparing(tag -> tag.row.text("tag")))
        .toList();
  }

  private static Instant time(Row row) {
    return row.time("time").toInstant();
  }
}
