package io.touchline.stores.read;

import io.touchline.stores.rows.Tables;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The days to show when none is asked for. One wrong clock can put a figure years ahead, so these
 * pass over the future; such a day is still there for whoever names it.
 */
public record RecentDays(Results results, LocalDate today, int uvDays) {
  private static final int PAGE = 64;

  /** Asks only the store of the rankings, so that the other may be down. */
  public static RecentDays of(Results results) {
    Health health = results.healthOf(Tables.TOP_TOPICS.name());
    return new RecentDays(results, LocalDate.now(health.zone()), health.setting("uvDays", 7));
  }

  /** The days up to today that have hot searches, newest first. */
  public Stream<LocalDate> ofSearches() {
    return Page.all(results::searchDays, PAGE).filter(day -> !day.isAfter(today));
  }

  /** The day of a city's last view up to today. */
  public Optional<LocalDate> lastView(String city) {
    // The last window that holds a view begins on its day.
    Optional<LocalDate> last =
        results.topicDays(city, Paging.first(1)).items().stream().findFirst().map(this::start);
    if (last.isEmpty() || !last.get().isAfter(today)) {
      return last;
    }
    Set<LocalDate> windows =
        Page.all(paging -> results.topicDays(city, paging)).collect(Collectors.toSet());
    return windows.stream()
        .map(this::start)
        .filter(day -> !day.isAfter(today) && windows.contains(day))
        .max(Comparator.naturalOrder());
  }

  /** The ends of a city's windows, newest first, from the last that holds its {@link #lastView}. */
  public Stream<LocalDate> ofTopics(String city) {
    return lastView(city).stream()
        .flatMap(
            last ->
                Page.all(paging -> results.topicDays(city, paging), PAGE)
                    .filter(end -> !start(end).isAfter(last)));
  }

  private LocalDate start(LocalDate windowEnd) {
    return windowEnd.minusDays(uvDays - 1L);
  }
}
