package io.touchline.stores.read;

import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The losses that one table's figures may suffer from. A figure is incomplete if it draws on a day
 * that a loss touches: whole days, since counts run on and a loss may have cut a session short.
 *
 * @param daysBefore how many days before its own a figure draws on
 */
public record Losses(List<Loss> all, ZoneId zone, int daysBefore) {
  private static final int HISTORY_DAYS = 90;

  public static Losses of(Health health, String table) {
    String stream = streamOf(table);
    int daysBefore = 0;
    if (table.equals(Tables.TOP_TOPICS.name())) {
      daysBefore = Integer.parseInt(health.settings().getOrDefault("uvDays", 7).toString()) - 1;
    } else if (table.equals(Tables.SEARCH_HISTORY.name())) {
      daysBefore = HISTORY_DAYS;
    }
    List<String> sources = stream.equals("frames") ? List.of(stream) : List.of(stream, "appEvents");
    return new Losses(
        health.losses().stream().filter(loss -> sources.contains(loss.stream())).toList(),
        health.zone(),
        daysBefore);
  }

  /** The stream that a table's figures come from. */
  public static String streamOf(String table) {
    return switch (table) {
      case "top_topics", "spare_topics" -> "views";
      case "hot_searches", "spare_searches", "search_history", "suggestions" -> "searches";
      case "counts" -> "calls";
      default -> "frames";
    };
  }

  /** Those that make a row incomplete. */
  public List<Loss> of(Row row) {
    if (all.isEmpty()) {
      return all;
    } else if (row.get("day") instanceof LocalDate day) {
      return on(day);
    } else if (row.get("last_time") instanceof OffsetDateTime last) {
      return between(last.toInstant(), null);
    }
    Object first = row.get(row.table().timeColumn());
    Object last = row.get("end") == null ? first : row.get("end");
    return between(instant(first), instant(last));
  }

  public List<Loss> on(LocalDate day) {
    return touching(day, day);
  }

  /** Those of a range of time; null leaves an end open. A range up to midnight ends its day. */
  public List<Loss> between(@Nullable Instant from, @Nullable Instant to) {
    return touching(
        from == null ? null : dayOf(from),
        to == null ? null : dayOf(to.equals(from) ? to : to.minusMillis(1)));
  }

  private List<Loss> touching(@Nullable LocalDate first, @Nullable LocalDate last) {
    return all.stream()
        .filter(loss -> first == null || !dayOf(loss.until()).plusDays(daysBefore).isBefore(first))
        .filter(loss -> last == null || !dayOf(loss.from()).isAfter(last))
        .toList();
  }

  private LocalDate dayOf(String time) {
    return dayOf(OffsetDateTime.parse(time).toInstant());
  }

  private LocalDate dayOf(Instant time) {
    return LocalDate.ofInstant(time, zone);
  }

  private static @Nullable Instant instant(@Nullable Object cell) {
    return cell instanceof OffsetDateTime time ? time.toInstant() : null;
  }
}
