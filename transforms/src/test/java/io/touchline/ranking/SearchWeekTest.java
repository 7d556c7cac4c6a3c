package io.touchline.ranking;

import static io.touchline.testing.DirectRun.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.events.EventBatch;
import io.touchline.events.Search;
import io.touchline.testing.DirectRun;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A live run's weeks are held against a replay's by the trials on Flink. */
class SearchWeekTest {
  private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");
  private static final LocalDate LAST = LocalDate.of(2024, 5, 9);
  private static final long MIDNIGHT = DirectRun.at("2024-05-09T00:00+08:00");
  private static final List<Search> EARLIER =
      List.of(
          search(MIDNIGHT - 6 * DAY - 1, "a", "too early"),
          search(MIDNIGHT - 6 * DAY, "b", "too early"),
          search(MIDNIGHT - 6 * DAY, "c", "too early"),
          search(MIDNIGHT - 6 * DAY, "a", "Home Kit"),
          search(MIDNIGHT - 3 * DAY, "b", "home kit"),
          search(MIDNIGHT - 3 * DAY, "a", "ann lee"),
          search(MIDNIGHT - 2 * DAY, "a", "ann lee"),
          search(MIDNIGHT + 20_000 * DAY, "a", "wrong clock"));
  private static final List<Search> TODAY =
      List.of(search(MIDNIGHT, "a", "ann lee"), search(MIDNIGHT, "c", "home kit"));
  private static final Search LATE = search(MIDNIGHT - 1, "d", "home kit");

  private final DirectRun direct = new DirectRun();

  @Test
  void aReplayCountsEachUserOnceInTheSevenDaysUpToItsLastThatHasBegun() {
    var batches =
        direct.replay(
            EventBatch.class,
            List.of(EventBatch.of(EARLIER), EventBatch.of(TODAY), EventBatch.of(List.of(LATE))));
    var weeks = direct.collect(batches.apply(HotSearches.in(ZONE).week()));
    direct.run();

    assertThat(weeks.all()).allMatch(some -> some.day().equals(LAST));
    assertThat(Scores.merged(weeks.all())).isEqualTo(homeKit());
  }

  private static Scores homeKit() {
    return new Scores(SearchWeek.CITY, LAST, List.of("home kit"), new long[] {4});
  }

  private static Search search(long millis, String user, String query) {
    return new Search(millis, user, query, false);
  }
}
