package io.touchline.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.events.EventBatch;
import io.touchline.events.Search;
import io.touchline.intake.Outcome;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.shards.Trial;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.values.PCollection;
import org.junit.jupiter.api.Test;

class SearchHistoryTest {
  private static final long START = Trial.at("2024-01-01T00:00Z");

  private final Trial trial = new Trial();

  private static Map<String, History> newest(List<History> revisions) {
    return revisions.stream()
        .collect(
            Collectors.toMap(
                History::user, h -> h, (a, b) -> a.version().compareTo(b.version()) > 0 ? a : b));
  }

  @Test
  void liveAndReplayedHistoriesAndTalliesAreEqualAndEqualNaiveCode() {
    List<Search> searches = NaiveHistory.random(new Random(1), 200, 25, 300);
    SearchHistory transform = SearchHistory.of(3).withMaxAge(Duration.ofDays(3));
    Outcome<History> replay =
        trial.replay(Search.class, Trial.shuffledWithRepeats(searches, 1)).apply(transform);
    var replayed = trial.collect(replay.values());
    var replayTallies = trial.collect(replay.tallies());
    trial.run();
    Trial liveTrial = new Trial();
    Outcome<History> live =
        liveTrial.live(Trial.delayed(Search.class, searches, Search::timeMillis)).apply(transform);
    var revisions = liveTrial.collect(live.values());
    var liveTallies = liveTrial.collect(live.tallies());
    liveTrial.run();

    var byUser = searches.stream().collect(Collectors.groupingBy(Search::userKey));
    assertThat(replayed.all())
        .hasSize(byUser.size())
        .allSatisfy(
            h -> assertThat(h.entries()).isEqualTo(NaiveHistory.of(byUser.get(h.user()), 3)));
    assertThat(newest(revisions.all())).isEqualTo(newest(replayed.all()));
    assertThat(Trial.sum(liveTallies))
        .isEqualTo(Trial.sum(replayTallies))
        .isEqualTo(new Tally(StreamName.SEARCHES, 240, 200, 40, 0, 0));
  }

  @Test
  void twoSearchesAtOnceBothShowAndARedeliveryAfterAClearDoesNotComeBack() {
    Search kit = new Search(START, "u", "Kit", false);
    Search clear = new Search(START, "u", "", true);
    Search later = new Search(START + 1, "u", "bus", false);
    var stream =
        Trial.arrive(
            Trial.stream(Search.class),
            START,
            List.of(kit, new Search(START, "u", "tickets", false)));
    stream = Trial.arrive(stream, START + 1, List.of(clear));
    stream =
        Trial.arrive(
            stream,
            START + 2 * Trial.DAY,
            List.of(
                new Search(START, "u", " KIT", false), new Search(START, "u", "\u00a0", false)));
    PCollection<Search> input =
        trial.live(Trial.arrive(stream, START + 2 * Trial.DAY + 1, List.of(later)));
    trial.collect(input);
    Outcome<History> outcome = input.apply(SearchHistory.of(20));
    var histories = trial.collect(outcome.values());
    var tallies = trial.collect(outcome.tallies());
    trial.run();

    assertThat(newest(histories.before(clear)).get("u").entries())
        .extracting(History.Entry::query)
        .containsExactly("tickets", "kit");
    assertThat(newest(histories.before(later)).get("u").entries()).isEmpty();
    assertThat(newest(histories.all()).get("u").entries())
        .containsExactly(new History.Entry("bus", START + 1, 1));
    assertThat(Trial.sum(tallies)).isEqualTo(new Tally(StreamName.SEARCHES, 6, 4, 1, 0, 1));
  }

  /** Batches skip the age rule, so sending every search again shows which are still held. */
  @Test
  void afterManyDaysOnlyRecentUsersAndDeliveriesAreHeld() {
    List<Search> searches =
        IntStream.range(0, 150)
            .mapToObj(day -> new Search(START + day * Trial.DAY, "u" + day, "q", false))
            .toList();
    TestStream.Builder<EventBatch> stream = Trial.stream(EventBatch.class);
    for (int day = 0; day < 150; day += 5) {
      EventBatch batch = EventBatch.of(List.of(), searches.subList(day, day + 5), List.of());
      stream = Trial.arrive(stream, START + (day + 4) * Trial.DAY, List.of(batch));
    }
    EventBatch again = EventBatch.of(List.of(), searches, List.of());
    stream = Trial.arrive(stream, START + 150 * Trial.DAY + 12 * Trial.HOUR, List.of(again));
    Outcome<History> outcome = trial.live(stream).apply(SearchHistory.of(20).batches());
    var histories = trial.collect(outcome.values());
    var tallies = trial.collect(outcome.tallies());
    trial.run();

    int usersHeld = 2 * 150 - histories.all().size();
    assertThat(usersHeld).isEqualTo(91);
    assertThat(Trial.sum(tallies).duplicate()).isEqualTo(2);
  }
}
