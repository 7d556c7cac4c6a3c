package io.touchline.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.counts.DayCount;
import io.touchline.counts.SnapshotCounts;
import io.touchline.events.EventParser.Parsed;
import io.touchline.history.History;
import io.touchline.history.SearchHistory;
import io.touchline.intake.Outcome;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.testing.DirectRun;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceholdersTest {
  private static final long TIME = 1_711_848_600_000L;

  private static Parsed message(StreamName stream, String id, String json) {
    byte[] body = json.replace('\'', '"').getBytes(UTF_8);
    return ParseEvents.of(stream).newParser().parse(RawRecord.message("queue", TIME, id, body));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'undefined'",
        "' UNDEFINED '",
        "'null'",
        "null",
        "'None'",
        "'Anonymous'",
        "'[object Object]'",
        "'00000000-0000-0000-0000-000000000000'"
      })
  void aPlaceholderNamesNobody(String id) {
    assertThat(
            message(StreamName.VIEWS, null, "{'userKey':" + id + ",'cityCode':1,'topicId':1}")
                .tallies())
        .containsExactly(new Tally(StreamName.VIEWS, 1, 0, 0, 1, 0));
    Parsed search = message(StreamName.SEARCHES, null, "{'userKey':" + id + ",'query':'kit'}");
    assertThat(search.tallies()).containsExactly(new Tally(StreamName.SEARCHES, 1, 0, 0, 1, 0));
    assertThat(search.batch().isEmpty()).isTrue();

    String call = "{'counter':'tts','id':" + id + "}";
    assertThat(message(StreamName.CALLS, "m1", call).batch().calls())
        .containsExactly(new Call(TIME, "tts", 1, "m1"));
    assertThat(message(StreamName.CALLS, id.replace("'", ""), call + "\n" + call).batch().calls())
        .hasSize(2)
        .containsOnly(new Call(TIME, "tts", 1, null));
  }

  @Test
  void aKeyThatOnlyLooksLikeOneIsAUserAndAMissingOneIsRejected() {
    for (String user : List.of("nonet", "nul", "0", "anonymous-7", "ñull")) {
      assertThat(
              message(StreamName.SEARCHES, null, "{'userKey':'" + user + "','query':'null'}")
                  .batch()
                  .searches())
          .containsExactly(new Search(TIME, user, "null", false));
    }
    assertThat(
            message(StreamName.SEARCHES, null, "{'query':'kit'}\n{'userKey':'','query':'kit'}")
                .rejected())
        .hasSize(2);
  }

  @Test
  void typedEventsFollowTheSameRule() {
    DirectRun direct = new DirectRun();
    Outcome<History> histories =
        direct
            .replay(
                Search.class,
                Stream.of("Undefined", null, "u1")
                    .map(user -> new Search(TIME, user, "kit", false))
                    .toList())
            .apply(SearchHistory.of(5));
    var users = direct.collect(histories.values());
    var tallies = direct.collect(histories.tallies());
    var totals =
        direct.collect(
            direct
                .replay(Call.class, Collections.nCopies(5, new Call(TIME, "tts", 1, "None")))
                .apply(SnapshotCounts.in(ZoneOffset.UTC).withEvery(Duration.ofDays(1)))
                .totals());
    direct.run();

    assertThat(users.all()).map(History::user).containsExactly("u1");
    assertThat(tallies.all().stream().reduce(Tally::plus))
        .contains(new Tally(StreamName.SEARCHES, 3, 1, 0, 2, 0));
    assertThat(totals.all()).map(DayCount::count).containsExactly(5L);
  }
}
