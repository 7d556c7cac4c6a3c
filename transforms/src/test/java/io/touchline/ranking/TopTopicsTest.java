package io.touchline.ranking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.Shard;
import io.touchline.events.View;
import io.touchline.intake.Outcome;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.testing.DirectRun;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;

class TopTopicsTest {
  private static final ZoneId ZONE = ZoneId.of("America/Sao_Paulo");

  /** Some days before a change of clocks that skips midnight. */
  private static final long START = DirectRun.at("2018-10-30T00:00-03:00");

  private static final List<String> TOPICS = List.of("7", "007", "c", "b_c", "é", "ｚ", "😀");

  private final DirectRun direct = new DirectRun();

  private static List<View> views(long seed, int count, int days) {
    Random random = new Random(seed);
    return Stream.generate(
            () ->
                new View(
                    START + random.nextInt(24 * days) * DirectRun.HOUR - random.nextInt(2),
                    "u" + random.nextInt(1 + count / 10),
                    "city" + random.nextInt(2),
                    TOPICS.get(random.nextInt(TOPICS.size()))))
        .limit(count)
        .toList();
  }

  @Test
  void aReplayEqualsNaiveCodeInAnyOrderAndWithRepeats() {
    List<View> views = views(1, 600, 70);
    PCollection<View> input = direct.replay(View.class, DirectRun.shuffledWithRepeats(views, 1));
    Map<Integer, DirectRun.Output<Scores>> scores = new HashMap<>();
    Outcome<Scores> week = input.apply(DedupUv.in(ZONE));
    scores.put(7, direct.collect(week.values()));
    for (int days : List.of(1, 45)) {
      scores.put(
          days,
          direct.collect(input.apply("Days" + days, DedupUv.in(ZONE).withDays(days)).values()));
    }
    var top = direct.collect(week.values().apply(TopNPerCity.of(3)));
    var tallies = direct.collect(week.tallies());
    direct.run();

    scores.forEach(
        (days, got) ->
            assertThat(NaiveRanking.once(got.all()))
                .isEqualTo(NaiveRanking.scores(views, ZONE, days)));
    assertThat(top.all())
        .containsExactlyInAnyOrderElementsOf(
            NaiveRanking.top(NaiveRanking.scores(views, ZONE, 7), 3));
    assertThat(DirectRun.sum(tallies)).isEqualTo(new Tally(StreamName.VIEWS, 720, 720, 0, 0, 0));
  }

  @Test
  void liveValuesEndAsAReplaysDo() {
    List<View> views = views(2, 120, 20);
    Duration maxAge = Duration.ofDays(3);
    Outcome<Scores> outcome =
        direct
            .live(DirectRun.arrivingLate(View.class, views, View::timeMillis))
            .apply(DedupUv.in(ZONE).withMaxAge(maxAge));
    var scores = direct.collect(outcome.values());
    var top = direct.collect(outcome.values().apply(TopNPerCity.of(3).withMaxAge(maxAge)));
    var tallies = direct.collect(outcome.tallies());
    direct.run();

    var expected = NaiveRanking.scores(views, ZONE, 7);
    assertThat(NaiveRanking.greatest(scores.all())).isEqualTo(expected);
    assertThat(NaiveRanking.newest(top.all().stream()))
        .containsExactlyInAnyOrderElementsOf(NaiveRanking.top(expected, 3));
    assertThat(DirectRun.sum(tallies)).isEqualTo(new Tally(StreamName.VIEWS, 144, 144, 0, 0, 0));
  }

  @Test
  void theArithmeticEqualsNaiveCodeOnManyUsers() {
    List<View> views = views(3, 30_000, 26);
    Random random = new Random(3);
    List<String> endings = List.of("", "", "\0", "é", "abcd", " of a long name");
    views =
        views.stream()
            .map(
                v ->
                    new View(
                        v.timeMillis() + random.nextInt(3) * 20L * DirectRun.DAY,
                        v.userKey() + endings.get(random.nextInt(endings.size())),
                        v.cityCode(),
                        v.topicId()))
            .toList();
    for (int days : new int[] {1, 7, 40}) {
      var users = new CountUsers(StreamName.VIEWS, ZONE, days, MaxAge.DEFAULT, null, false);
      ReplayUsers replay = new ReplayUsers(users, WindowBlocks.replayed(days));
      ReplayUsers.PackFn pack = replay.new PackFn();
      pack.setup();
      Map<Shard, List<byte[]>> shards = new HashMap<>();
      for (int from = 0; from < views.size(); from += 10_000) {
        pack.add(EventBatch.of(views.subList(from, Math.min(views.size(), from + 10_000))), null);
        pack.flush(
            one ->
                shards.computeIfAbsent(one.getKey(), k -> new ArrayList<>()).add(one.getValue()));
      }
      ReplayUsers.CountFn count = replay.new CountFn();
      count.setup();
      shards.forEach((shard, packs) -> count.add(KV.of(shard, packs), null));
      List<Scores> scores = new ArrayList<>();
      count.flush(scores::add);

      assertThat(NaiveRanking.once(scores)).isEqualTo(NaiveRanking.scores(views, ZONE, days));
    }
  }

  @Test
  void idsThatWouldJoinToTheSameTextStayApart() {
    List<View> views =
        List.of(
            new View(START, "a_b", "x", "c"),
            new View(START, "a", "x", "b_c"),
            new View(START, "b", "x", "c"),
            new View(START, "b", "xb", "_c"));
    var top =
        direct.collect(
            direct
                .replay(View.class, views)
                .apply(DedupUv.in(ZONE).withDays(1))
                .values()
                .apply(TopNPerCity.of(5)));
    direct.run();

    LocalDate day = LocalDate.of(2018, 10, 30);
    assertThat(top.all())
        .containsExactlyInAnyOrder(
            new TopTopic("x", day, 1, "c", 2),
            new TopTopic("x", day, 2, "b_c", 1),
            new TopTopic("xb", day, 1, "_c", 1));
  }

  @Test
  void aLateViewCountsOnItsOwnDayAndOneOutsideTheAgeLimitsIsRejected() {
    long now = START + 3 * DirectRun.DAY;
    View behindTheWatermark = new View(START, "d", "x", "t");
    TestStream.Builder<View> stream =
        DirectRun.arrive(
                DirectRun.stream(View.class),
                now,
                List.of(
                    new View(now - 2 * DirectRun.DAY, "a", "x", "t"),
                    new View(now - 2 * DirectRun.DAY - 1, "b", "x", "t"),
                    new View(now + DirectRun.HOUR + 1, "c", "x", "t")))
            .addElements(TimestampedValue.of(behindTheWatermark, Instant.ofEpochMilli(START)));
    Outcome<Scores> outcome = direct.live(stream).apply(DedupUv.in(ZONE).withDays(1));
    var scores = direct.collect(outcome.values());
    var rejected = direct.collect(outcome.rejected());
    var tallies = direct.collect(outcome.tallies());
    direct.run();

    assertThat(scores.all())
        .containsExactly(new Scores("x", LocalDate.of(2018, 10, 31), List.of("t"), new long[] {1}));
    assertThat(rejected.all())
        .extracting(r -> new String(r.raw().payload(), UTF_8))
        .hasSize(3)
        .contains(
            "{\"time\":\"2018-10-30T03:00:00Z\",\"userKey\":\"d\",\"cityCode\":\"x\",\"topicId\":\"t\"}");
    assertThat(DirectRun.sum(tallies)).isEqualTo(new Tally(StreamName.VIEWS, 4, 1, 0, 0, 3));
  }

  /** Batches skip the age rule, so sending every view again shows which are still held. */
  @Test
  void afterManyDaysOnlyTheLastFewAreHeld() {
    List<View> views =
        IntStream.range(0, 60)
            .mapToObj(day -> new View(START + day * DirectRun.DAY, "u", "x", "t" + day))
            .toList();
    TestStream.Builder<EventBatch> stream = DirectRun.stream(EventBatch.class);
    for (View view : views) {
      stream = DirectRun.arrive(stream, view.timeMillis(), List.of(EventBatch.of(List.of(view))));
    }
    stream = DirectRun.arrive(stream, START + 60 * DirectRun.DAY, List.of(EventBatch.of(views)));
    var scores = direct.collect(direct.live(stream).apply(DedupUv.in(ZONE).batches()).values());
    direct.run();

    Map<String, Long> given =
        scores.all().stream()
            .flatMap(s -> s.names().stream())
            .collect(Collectors.groupingBy(n -> n, Collectors.counting()));
    IntStream.range(0, 45).forEach(day -> assertThat(given).containsEntry("t" + day, 14L));
    IntStream.range(58, 60).forEach(day -> assertThat(given).containsEntry("t" + day, 7L));
  }

  @Test
  void wrongSettingsAndWindowedInputAreRefusedWhenTheGraphIsBuilt() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DedupUv.in(ZONE).withDays(0))
        .withMessageContaining("uvDays");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DedupUv.in(ZONE).withMaxAge(Duration.ZERO))
        .withMessageContaining("maxAge");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TopNPerCity.of(0))
        .withMessageContaining("topN");
    PCollection<View> windowed =
        direct
            .replay(View.class, List.of())
            .apply(Window.into(FixedWindows.of(org.joda.time.Duration.standardDays(1))));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> windowed.apply(DedupUv.in(ZONE)))
        .withMessageContaining("global window");
  }
}
