package io.touchline.club;

import java.io.Serializable;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The club's matches and trainings, by club day. */
public final class ClubCalendar implements Serializable {
  public static final ClubCalendar NONE = new ClubCalendar();

  /** Days since a match: the nearest first and, of two as near, the match to come. */
  private static final int[] SINCE_MATCH = {0, -1, 1, -2, 2, -3};

  /** An entry with a start does not name a session that stays further from it than this. */
  private static final long REACH_MILLIS = Duration.ofHours(3).toMillis();

  record Entry(String name, String type, @Nullable String field, @Nullable Long startMillis)
      implements Serializable {
    private boolean isOn(String otherField) {
      return field == null || field.equals(otherField);
    }

    private long distanceMillis(long fromMillis, long toMillis) {
      return startMillis == null
          ? REACH_MILLIS
          : Math.max(0, Math.max(fromMillis - startMillis, startMillis - toMillis));
    }
  }

  private final Map<LocalDate, List<Entry>> byDay = new HashMap<>();

  ClubCalendar() {}

  public boolean hasEntry(LocalDate day) {
    return byDay.containsKey(day);
  }

  public boolean hasEntry(LocalDate day, String field) {
    return entriesOn(day).stream().anyMatch(entry -> entry.isOn(field));
  }

  /** The entry that starts nearest to a session, or else one with no start; its field's first. */
  Occasion occasion(LocalDate day, String field, long startMillis, long endMillis) {
    return entriesOn(day).stream()
        .filter(entry -> entry.isOn(field))
        .filter(entry -> entry.distanceMillis(startMillis, endMillis) <= REACH_MILLIS)
        .min(
            Comparator.comparingLong((Entry entry) -> entry.distanceMillis(startMillis, endMillis))
                .thenComparing(entry -> entry.field == null)
                .thenComparing(entry -> Objects.requireNonNullElse(entry.startMillis, 0L)))
        .map(entry -> new Occasion(entry.name, entry.type, matchDay(day)))
        .orElseGet(() -> new Occasion(null, null, matchDay(day)));
  }

  @Nullable String matchDay(LocalDate day) {
    for (int since : SINCE_MATCH) {
      if (entriesOn(day.minusDays(since)).stream().anyMatch(entry -> entry.type.equals("match"))) {
        return since == 0 ? "MD" : (since > 0 ? "MD+" : "MD") + since;
      }
    }
    return null;
  }

  List<Entry> entriesOn(LocalDate day) {
    return byDay.getOrDefault(day, List.of());
  }

  ClubCalendar renamed(UnaryOperator<String> change) {
    ClubCalendar all = new ClubCalendar();
    byDay.forEach(
        (day, entries) ->
            all.byDay.put(
                day,
                entries.stream()
                    .map(
                        one ->
                            new Entry(change.apply(one.name), one.type, one.field, one.startMillis))
                    .toList()));
    return all;
  }

  /** Only while being built. Refuses two that no session could be told between. */
  void add(LocalDate day, Entry entry) {
    for (Entry other : entriesOn(day)) {
      if (Objects.equals(other.field, entry.field)
          && Objects.equals(other.startMillis, entry.startMillis)) {
        throw new IllegalArgumentException(
            day + " already has " + other.name + "; give each its own 'start' or 'field'");
      }
    }
    byDay.computeIfAbsent(day, unused -> new ArrayList<>()).add(entry);
  }
}
