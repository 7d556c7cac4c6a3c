package io.touchline.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.cli.Outcome;
import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.live.StoreContents.Count;
import io.touchline.pipelines.io.files.ReadFiles;
import io.touchline.pipelines.options.InputOptions;
import io.touchline.pipelines.options.Parsers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A site goes live after thirty days of replays, with brokers that still hold the last of them. */
class BackfillTest {
  private static final int DAYS = 30;

  private static final int EVENTS_A_DAY = 60;

  private final Random random = new Random(1);
  private final long now = System.currentTimeMillis();

  @TempDir Path folder;

  @Test
  void killedAtItsFirstCheckpointAndStartedWithoutTheOptionItEndsEqualToOneReplay()
      throws Exception {
    List<String> old = new ArrayList<>();
    for (int day = DAYS; day > 1; day--) {
      old.addAll(events(day));
    }
    old.add(
        0,
        "{\"type\":\"search\",\"time\":%d,\"userKey\":\"gone\",\"query\":\"x\"}"
            .formatted(now - Duration.ofDays(DAYS).toMillis()));
    List<String> overlap = events(1);
    List<String> fresh = events(0);
    Path past = Files.createDirectory(folder.resolve("past"));
    // The beginning of a query is in the past, and its end in another of its files.
    old.add(0, overlap.get(1).replaceFirst("\"q\\d\"", "\"q\""));
    Files.write(past.resolve("export.jsonl"), old);
    List<String> envelopes = new ArrayList<>();
    for (String event : overlap) {
      RawRecord message =
          RawRecord.message(
              "kafka://old/events/0@" + envelopes.size(), now, null, event.getBytes(UTF_8));
      envelopes.add(Envelope.of(StreamName.APP_EVENTS, message).toJson());
    }
    Files.write(
        Files.createDirectory(past.resolve("appEvents")).resolve("archived.jsonl"), envelopes);
    List<String> held = Stream.of(overlap, fresh).flatMap(List::stream).toList();
    Path all =
        Files.write(
            folder.resolve("all.jsonl"), Stream.of(old, held).flatMap(List::stream).toList());

    try (Servers servers = new Servers(folder.resolve("redis"))) {
      Servers.Stores replayed = servers.newStores();
      Servers.Stores live = servers.newStores();
      replay(all, replayed);
      // The store gets all other days of the past from the backfill alone.
      replay(
          Files.write(folder.resolve("last.jsonl"), old.subList(old.size() - 3, old.size())), live);
      // Neither the past nor the restart may bring a forgotten user back.
      for (Servers.Stores stores : List.of(replayed, live)) {
        assertThat(
                Outcome.of("forget", "--user=gone", "--anyway", "--redis=" + stores.redis()).exit())
            .isZero();
      }
      assertThat(replayed.contents().values().keySet()).noneMatch(key -> key.endsWith(":gone"));
      String queue = servers.queue("amqp", "searches");
      Predicate<String> isSearch = event -> event.contains("search");
      Sample.fillQueue(queue, held.stream().filter(isSearch).toList());
      // The calls go to the second partition, which does not wait for the past.
      Sample.fillTopic(
          servers.topicName("events"), 2, now, held.stream().filter(isSearch.negate()).toList());
      List<String> options =
          List.of(
              "--appEvents=" + servers.topic("events"),
              "--searches=" + queue,
              "--redis=" + live.redis(),
              "--archive=" + past,
              "--timeZone=UTC",
              "--typingPause=1s",
              "--snapshotEvery=12h");
      Outcome plain = Outcome.of("run", options, "--stateDir=" + folder.resolve("refused"));
      assertThat(plain.err()).contains("from a replay", "--backfill");
      assertThat(plain.exit()).isEqualTo(2);

      List<String> first = new ArrayList<>(options);
      first.addAll(List.of("--backfill=" + past, "--parallelism=2"));
      try (LiveRun run = new LiveRun(first, folder)) {
        run.awaitCheckpoint();
        run.kill();
      }
      long each = EVENTS_A_DAY / 3;
      long distinct = (DAYS + 1) * each;
      Count once = new Count(distinct + each, distinct, each, 0, 0);
      StoreContents expected = new StoreContents(replayed.contents().values(), Map.of());
      assertThat(expected.values().get("redis touchline:suggestions")).contains("[q1,");
      // One subtask now has both splits.
      List<String> second = new ArrayList<>(options);
      second.add("--parallelism=1");
      try (LiveRun run = new LiveRun(second, folder)) {
        // The first start may have written everything already.
        run.awaitCheckpoint();
        run.await()
            .untilAsserted(
                () ->
                    assertThat(live.tallies())
                        .containsEntry("redis tally calls", once)
                        .containsEntry(
                            "redis tally views", new Count(once.read(), once.read(), 0, 0, 0))
                        .hasEntrySatisfying(
                            "redis tally searches",
                            count ->
                                assertThat(
                                        count.repeats(
                                            new Count(once.read() + 2, distinct + 1, each, 1, 0)))
                                    .isTrue()));
        run.await()
            .untilAsserted(
                () ->
                    assertThat(
                            new StoreContents(live.contents().values(), Map.of())
                                .differencesFrom(expected))
                        .isEmpty());
        run.stop();
      }
      // The archive has gained what the topic held, and none of the past.
      List<RawRecord> archived = new ArrayList<>();
      Parsers parsers = Parsers.of(PipelineOptionsFactory.as(InputOptions.class), ZoneOffset.UTC);
      ReadFiles.of(StreamName.APP_EVENTS, past.resolve("appEvents").toString(), parsers)
          .forEachRecord(archived::add);
      assertThat(archived).hasSize(EVENTS_A_DAY + 4 * (int) each);
    }
  }

  /** Views, searches and calls without an id in turn, in the hours before so many days ago. */
  private List<String> events(int daysAgo) {
    List<String> events = new ArrayList<>();
    for (int i = 0; i < EVENTS_A_DAY; i++) {
      long time = now - Duration.ofDays(daysAgo).toMillis() - 600_000L * i;
      String user = "'userKey':'u" + random.nextInt(20) + "'";
      String fields =
          switch (i % 3) {
            case 0 ->
                "'view',%s,'cityCode':'010','topicId':'t%d'".formatted(user, random.nextInt(5));
            case 1 -> "'search',%s,'query':'q%d'".formatted(user, random.nextInt(6));
            default -> "'call','counter':'tts'";
          };
      events.add("{'time':%d,'type':%s}".formatted(time, fields).replace('\'', '"'));
    }
    return events;
  }

  private static void replay(Path events, Servers.Stores stores) {
    Outcome replay =
        Outcome.of(
            "run",
            "--appEvents=" + events,
            "--redis=" + stores.redis(),
            "--typingPause=1s",
            "--snapshotEvery=12h",
            "--runner=DirectRunner",
            "--targetParallelism=1",
            "--enforceImmutability=false",
            "--enforceEncodability=false");
    assertThat(replay.exit()).as(replay.err()).isZero();
  }
}
