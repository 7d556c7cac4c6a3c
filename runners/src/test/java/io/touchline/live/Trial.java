package io.touchline.live;

import static io.touchline.intake.StreamName.CALLS;
import static io.touchline.intake.StreamName.FRAMES;
import static io.touchline.intake.StreamName.SEARCHES;
import static io.touchline.intake.StreamName.VIEWS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.live.Servers.Stores;
import io.touchline.simulation.Matches;
import io.touchline.simulation.Simulation;
import io.touchline.simulation.SimulationSettings;
import io.touchline.simulation.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A live job on all four streams that a test can disturb, and the replay that it must end equal to.
 * Frames and views come over Kafka's three partitions, searches over AMQP 0-9-1, calls over 1.0.
 */
final class Trial implements AutoCloseable {
  private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");

  final Servers servers;
  final Load load;
  private final Path folder;
  private final Simulation input;
  private final Stores live;
  private final List<String> options = new ArrayList<>();
  private final List<LiveRun> runs = new ArrayList<>();

  Trial(Path folder, Matches matches, Traffic traffic, int portions) throws IOException {
    this.folder = folder;
    ZonedDateTime kickOff = ZonedDateTime.of(2025, 3, 15, 15, 0, 0, 0, ZONE);
    input =
        Simulation.write(
            new SimulationSettings(1, kickOff, matches, traffic), folder.resolve("input"));
    // A bad message that a queue delivers again is rejected again, so only topics get any.
    spoil(input.frames(), true);
    spoil(input.views(), true);
    spoil(input.searches(), false);
    spoil(input.calls(), false);

    servers = new Servers(folder.resolve("redis"));
    load = new Load(portions);
    live = servers.newStores();
    options.addAll(club());
    options.addAll(live.options());
    options.addAll(
        List.of(
            load.add(FRAMES, input.frames(), ZONE, servers.topic("frames")),
            load.add(VIEWS, input.views(), ZONE, servers.topic("views")),
            load.add(SEARCHES, input.searches(), ZONE, servers.queue("amqp", "searches")),
            load.add(CALLS, input.calls(), ZONE, servers.queue("amqp1", "calls")),
            "--maxAge=20000d",
            "--parallelism=2",
            "--stateDir=" + folder.resolve("state"),
            "--archive=" + folder.resolve("archive")));
  }

  List<String> options() {
    return options;
  }

  LiveRun start() throws IOException {
    runs.add(new LiveRun(options, folder));
    return runs.get(runs.size() - 1);
  }

  /** Replays the input files into other databases, and returns what the live ones must come to. */
  StoreContents undisturbed() {
    StoreContents replayed = servers.newStores().replay(input.runOptions());
    Map<String, Integer> kinds = new TreeMap<>();
    replayed
        .values()
        .keySet()
        .forEach(
            name ->
                kinds.merge(
                    name.replaceFirst("^(mongo \\S+|redis (touchline:[^:]*|esf|\\w+)).*", "$1"),
                    1,
                    Integer::sum));
    System.out.println("To be compared: " + kinds);
    assertThat(kinds)
        .containsKeys(
            "mongo seconds",
            "mongo team_seconds",
            "mongo sessions",
            "mongo periods",
            "mongo efforts",
            "mongo heat_maps",
            "mongo counts",
            "mongo rejected",
            "mongo TTS_CALL_COUNT",
            "redis esf",
            "redis BaiDuTTSCount",
            "redis touchline:hot",
            "redis touchline:suggestions",
            "redis touchline:history",
            "redis touchline:live");
    assertThat(replayed.tallies().values()).hasSize(8).allMatch(count -> count.used() > 0);
    return replayed;
  }

  /** Waits until every value and tally is the expected one. Only a queue may repeat a record. */
  void awaitStores(LiveRun run, StoreContents expected) {
    // The tallies first, since they are much less to read.
    run.await()
        .untilAsserted(
            () ->
                assertSame(
                    new StoreContents(Map.of(), live.tallies()),
                    new StoreContents(Map.of(), expected.tallies())));
    run.await()
        .pollInterval(Duration.ofSeconds(3))
        .untilAsserted(() -> assertSame(live.contents(), expected));
    Map<String, StoreContents.Count> tallies = live.tallies();
    System.out.println("Tallies: " + tallies);
    for (String name : List.of("mongo tally frames", "mongo tally views")) {
      assertThat(tallies.get(name)).isEqualTo(expected.tallies().get(name));
    }
  }

  /** Begins a portion, and waits until both stores show that it is being used, in every stream. */
  void awaitNextPortion(LiveRun run, StoreContents expected) {
    double share = load.beginPortion();
    expected
        .tallies()
        .forEach(
            (name, all) ->
                run.await()
                    .alias(name)
                    .until(
                        () -> live.tallies().get(name),
                        now -> now != null && now.used() > share * all.used()));
  }

  void assertAReplayChangesNothing(StoreContents expected) {
    assertSame(live.contents(), expected);
    assertSame(live.replay(input.runOptions()), expected);
  }

  void assertTheArchiveGives(StoreContents expected) {
    List<String> archived = new ArrayList<>(club());
    Stream.of(FRAMES, VIEWS, SEARCHES, CALLS)
        .forEach(stream -> archived.add("--" + stream.label() + "=" + folder.resolve("archive")));
    StoreContents replayed = servers.newStores().replay(archived);
    // The archive holds twice what a queue delivered twice, which shows in the tallies alone.
    assertSame(new StoreContents(replayed.values(), expected.tallies()), expected);
    expected
        .tallies()
        .forEach(
            (name, count) ->
                assertThat(replayed.tallies().get(name).read())
                    .as(name)
                    .isGreaterThanOrEqualTo(count.read()));
    for (String fromKafka : List.of("mongo tally frames", "mongo tally views")) {
      assertThat(replayed.tallies().get(fromKafka))
          .as(fromKafka)
          .isEqualTo(expected.tallies().get(fromKafka));
    }
  }

  /** Looks through the logs, the state and the archive. */
  void assertNoPasswordIsKept() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.startsWith(folder.resolve("tmp"))) {
          String text = Files.readString(file, ISO_8859_1);
          assertThat(text.contains(Servers.PASSWORD) || text.contains(":guest@"))
              .as("a password in %s", file)
              .isFalse();
        }
      }
    }
  }

  void assertNoRecordIsLogged() throws IOException {
    for (LiveRun run : runs) {
      assertThat(run.said()).doesNotContain("no record", "userKey", "BaiDuTTS");
    }
  }

  @Override
  public void close() throws IOException {
    runs.forEach(LiveRun::close);
    load.close();
    servers.close();
  }

  private List<String> club() {
    return List.of(
        "--roster=" + input.roster(), "--periods=" + input.periods(), "--timeZone=" + ZONE);
  }

  private static void assertSame(StoreContents actual, StoreContents expected) {
    List<String> differences = actual.differencesFrom(expected);
    assertThat(differences.stream().limit(12)).as("%d differences", differences.size()).isEmpty();
  }

  /** Repeats a line now and then, and puts in some that are no records. */
  private static void spoil(Path file, boolean withBadLines) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      lines.add(line);
      if (lines.size() % 97 == 0) {
        lines.add(line);
      } else if (withBadLines && lines.size() % 499 == 0) {
        lines.add("no record " + lines.size());
      }
    }
    Files.write(file, lines);
  }
}
