package io.touchline.typing;

import static io.touchline.testing.DirectRun.DAY;
import static io.touchline.testing.DirectRun.HOUR;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.events.EventBatch;
import io.touchline.events.Past;
import io.touchline.events.Search;
import io.touchline.intake.Notice;
import io.touchline.intake.Outcome;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.testing.DirectRun;
import java.time.Duration;
import java.util.List;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.values.TimestampedValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypingPauseTest {
  /** A midnight at which a replay's blocks of days meet. */
  private static final long EDGE = 20_000 * DAY;

  private static final Search T = new Search(EDGE - 3000, "a", "t", false);
  private static final Search TI = new Search(EDGE - 1, "a", "ti", false);
  private static final Search TICKET = new Search(EDGE + 3000, "a", "ticket", false);
  private static final Search OF_ANOTHER = new Search(EDGE, "b", "ti", false);
  private static final Search CLEAR = new Search(EDGE, "a", "", true);

  private final DirectRun direct = new DirectRun();
  private final TypingPause pause = new TypingPause(Duration.ofSeconds(4), Duration.ofDays(2));

  @ParameterizedTest
  @ValueSource(strings = {"replayed", "as typed", "backwards", "backfilled"})
  void theSameSearchesArePassedOnAndTheOthersIgnored(String how) {
    TestStream.Builder<EventBatch> stream = DirectRun.stream(EventBatch.class);
    List<Search> all = List.of(T, TI, TI, OF_ANOTHER, CLEAR, TICKET);
    for (int i = 0; i < all.size(); i++) {
      stream =
          switch (how) {
            case "backwards" ->
                arrive(stream, EDGE + (i + 1L) * 7 * HOUR, all.get(all.size() - 1 - i));
            case "backfilled" ->
                stream.addElements(TimestampedValue.of(batch(all.get(i)), Past.STAMP));
            default -> arrive(stream, all.get(i).timeMillis() + 600L * i, all.get(i));
          };
    }
    Outcome<EventBatch> outcome =
        (how.equals("replayed")
                ? direct.replay(EventBatch.class, all.stream().map(TypingPauseTest::batch).toList())
                : direct.live(stream))
            .apply(pause);
    var kept = direct.collect(outcome.values());
    var tallies = direct.collect(outcome.tallies());
    var notices = direct.collect(outcome.notices().get(0));
    direct.run();

    assertThat(kept.all())
        .flatMap(EventBatch::searches)
        .containsExactlyInAnyOrder(OF_ANOTHER, CLEAR, TICKET);
    assertThat(DirectRun.sum(tallies).at(0))
        .isEqualTo(new Tally(StreamName.SEARCHES, 0, 0, 0, 3, 0));
    assertThat(notices.all()).isEmpty();
  }

  @Test
  void anEndingThatComesAfterItsBeginningWasCountedGivesANotice() {
    var stream = arrive(DirectRun.stream(EventBatch.class), EDGE, TI);
    stream = DirectRun.arrive(stream, EDGE + 9001, List.of());
    Outcome<EventBatch> outcome = direct.live(arrive(stream, EDGE + HOUR, TICKET)).apply(pause);
    var kept = direct.collect(outcome.values());
    var notices = direct.collect(outcome.notices().get(0));
    direct.run();

    assertThat(kept.all()).flatMap(EventBatch::searches).containsExactly(TI, TICKET);
    assertThat(notices.all()).map(Notice::subject).containsExactly("late typing");
  }

  private static TestStream.Builder<EventBatch> arrive(
      TestStream.Builder<EventBatch> stream, long millis, Search search) {
    return DirectRun.arrive(stream, millis, List.of(batch(search)));
  }

  private static EventBatch batch(Search search) {
    return EventBatch.of(List.of(search));
  }
}
