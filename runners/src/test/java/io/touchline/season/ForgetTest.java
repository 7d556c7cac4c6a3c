package io.touchline.season;

import static io.touchline.live.EveryByte.having;
import static io.touchline.season.Folders.DIRECT;
import static io.touchline.season.Folders.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.cli.Outcome;
import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.live.EveryByte;
import io.touchline.live.Servers;
import io.touchline.pipelines.forget.SeasonPlace;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.SeasonRecording;
import java.io.IOException;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code touchline forget} over folders, an archive, and real Redis and MongoDB. */
class ForgetTest {
  private static final String USER = "fan-4711x";
  private static final String PLAYER = "Ana Quist";

  /** Their key and query; her name, and the heart rate that only she has. */
  private static final String OF_USER = "4711x|clinic";

  private static final String OF_PLAYER = "(?i)quist| 177 90 |,177[,\\n]|heart_rate\\W+177|>177<";
  private static final String ZONE = "--timeZone=" + MadeUpFiles.ZONE;

  private static final String ROSTER =
      """
      tag,player,team,from,until,note
      7,Bea,Home,,2025-03-03 18:01,
      7,Ana Quist,Home,2025-03-03 18:01,2025-03-03 18:02,
      7,Cleo,Home,2025-03-03 18:02,,took over from Ana Quist
      8,Dina,Home,,,
      9,Ana Quist,Home,2025-03-04,,
      """;

  private static final String PERIODS =
      """
      name,start,end,players
      Rehab,2025-03-03 18:01:00,2025-03-03 18:01:05,Ana Quist
      Pairs with Ana Quist,2025-03-03 18:01:00,2025-03-03 18:01:08,Ana Quist;Dina
      """;

  @TempDir Path temp;

  @Test
  void theyAreGoneFromEveryByteTheOthersStayAndNoOldFileBringsThemBack() throws IOException {
    Path season = temp.resolve("season");
    Path replay = temp.resolve("replay");
    Path archive = temp.resolve("archive");
    List<String> input = writeInput(archive);
    Files.createDirectories(season.resolve("club"));
    Files.writeString(season.resolve("club/roster.csv"), "tag,player,team\n1,Ana Quist,\n2,Eve,\n");
    Folders.add(season, input.toArray(String[]::new));
    Path undo = Files.createTempDirectory(SeasonPlace.scratchPrefix(season));
    Files.writeString(undo.resolve("upload"), PLAYER + USER);

    try (Servers servers = new Servers(temp.resolve("redis"))) {
      Servers.Stores stores = servers.newStores();
      List<String> places =
          List.of("--out=" + replay, "--redis=" + stores.redis(), "--mongo=" + stores.mongo());
      List<String> replaying = new ArrayList<>(input);
      replaying.addAll(places);
      replaying.addAll(List.of(DIRECT, "--redisFeed", "--historyKey=search_history_{user}"));
      done(Outcome.of("run", replaying));
      Files.writeString(
          Files.createDirectories(replay.resolve(".staging/shards")).resolve("left"),
          PLAYER + USER);
      List<String> everywhere = new ArrayList<>(places);
      everywhere.add("--archive=" + archive);
      IOSupplier<Map<String, String>> all = () -> everything(stores, season, replay, archive, undo);
      Map<String, String> before = all.get();
      assertThat(having(OF_USER, before))
          .contains("search_history_" + USER, "replay/search_history.csv")
          .anyMatch(name -> name.endsWith("_spellings"))
          .anyMatch(name -> name.startsWith("archive/"))
          .anyMatch(name -> name.startsWith("rejected "));
      assertThat(having(OF_PLAYER, before))
          .contains(
              "touchline:feed:608",
              "touchline:live:608",
              "replay/report.html",
              "replay/load.csv",
              "season/club/roster.csv.bak",
              "season/season.json")
          .anyMatch(name -> name.endsWith(".gpx.gz"));

      // Neither a mistake, nor a server that is down, nor a dry run changes anything.
      assertRefused("did you mean Ana Quist?", everywhere, "--player=ana quist");
      assertRefused("the players include Ana Quist, Bea", everywhere, "--player=Ana");
      assertRefused("nobody of that name", everywhere, "--player=7");
      assertRefused("nobody of that name", everywhere, "--user=fan-4711");
      Path undated =
          Files.writeString(temp.resolve("undated.csv"), "tag,player,team\n7,Ana Quist,Home\n");
      assertRefused(
          "tag 7 is also given to Bea on 2025-03-03",
          everywhere,
          "--player=" + PLAYER,
          "--roster=" + undated);
      Outcome down =
          Outcome.of(
              "forget",
              "--user=" + USER,
              "--out=" + replay,
              "--redis=redis://127.0.0.1:" + unusedPort());
      assertThat(down.exit()).isEqualTo(1);
      assertThat(down.err()).contains("cannot reach");
      assertThat(done(Outcome.of("forget", everywhere, "--player=" + PLAYER, "--dryRun")).out())
          .contains(
              "Would remove from " + replay,
              "3  rows of sessions",
              "archived records",
              "Kafka's topics",
              "Nothing was changed");
      done(Outcome.of("forget", "--out=" + season, "--user=" + USER, "--dryRun"));
      assertThat(all.get()).isEqualTo(before);

      // The second attempt at her finds no row that says which archived frames were hers.
      assertThat(done(Outcome.of("forget", places, "--player=" + PLAYER)).out())
          .contains("Removed from MongoDB", "Any --archive");
      assertThat(done(Outcome.of("forget", everywhere, "--player=" + PLAYER)).out())
          .contains(
              "Nothing found in " + replay,
              "Removed from " + archive,
              "A live run's state holds their frames");
      assertThat(done(Outcome.of("forget", everywhere, "--user=" + USER)).out())
          .contains("2  keys of their search history", "90 days");
      // An attempt that ends after it has listed the user is finished by the season's next change.
      assertThat(
              Outcome.of("forget", "--out=" + season, "--user=" + USER, "--detached=true").exit())
          .isNotZero();
      done(Outcome.of("forget", DIRECT, "--out=" + season, "--player=" + PLAYER));

      Map<String, String> after = all.get();
      assertThat(having(OF_USER + "|" + OF_PLAYER, after)).isEmpty();
      for (String folder : List.of("season/", "replay/")) {
        for (String name : before.keySet()) {
          if (name.matches(
              folder + "(sessions|efforts|heat_maps|counts|search_history|seconds/.*).csv")) {
            assertThat(rowsOfOthers(after.getOrDefault(name, "")))
                .as(name)
                .isEqualTo(rowsOfOthers(before.get(name)));
          }
        }
        assertThat(after.get(folder + "sessions.csv")).contains("Bea", "Cleo", "Dina", "Eve");
        assertThat(after.get(folder + "periods.csv")).contains("Pairs with …");
        assertThat(having("fan-47112", after))
            .anyMatch(name -> name.startsWith(folder + "rejected/"));
      }
      Map<String, String> ofOthers = new TreeMap<>(EveryByte.of(stores));
      before.forEach(
          (name, text) -> {
            if (name.matches("(seconds|sessions|counts|search_history_).*")
                && having(OF_USER + "|" + OF_PLAYER, Map.of(name, text)).isEmpty()) {
              assertThat(ofOthers).containsEntry(name, text);
            }
          });
      assertThat(
              after
                  .get("archive/frames/2025-03-03/20250303T180000Z_09c1f.jsonl.gz")
                  .split("16 608 0 "))
          .hasSize(1 + 4 * 40);
      assertThat(having("\"players\": 2", after)).hasSize(20);

      // The season is one replay of what it has kept.
      Folders.assertSameResults(season, replayOf(season), "forgetting");

      // The same files again, one of them grown, and the old roster.
      Files.writeString(
          temp.resolve("events/app.jsonl"),
          search(USER, "clinic 2") + search("fan-3", "boots"),
          StandardOpenOption.APPEND);
      assertThat(Folders.add(season, input.toArray(String[]::new)).out())
          .contains("records of forgotten people are left out");
      done(Outcome.of("run", replaying, "--ignoreUsers=fan-2", "--replace=2024-12-01..2025-03-06"));
      Map<String, String> again = all.get();
      assertThat(having(OF_USER + "|" + OF_PLAYER, again)).isEmpty();
      assertThat(having("boots", again))
          .contains(
              "season/search_history.csv", "replay/search_history.csv", "search_history_fan-3");
      for (String name :
          List.of("season/counts.csv", "season/sessions.csv", "replay/sessions.csv")) {
        assertThat(again.get(name)).isEqualTo(after.get(name));
      }
      assertThat(having("\"players\": 1", again)).as("the team's shape, without her").isNotEmpty();

      assertThat(again)
          .doesNotContainKeys("search_history_fan-2", "touchline:history-state:fan-2")
          .containsKey("search_history_fan-47112");
    } finally {
      PathUtils.deleteDirectory(undo);
    }
  }

  private List<String> writeInput(Path archive) throws IOException {
    String hers =
        MadeUpFiles.frames("2025-03-03T18:01:00", 10, 0, "7").replace(" 150 90 ", " 177 90 ");
    String others = MadeUpFiles.frames("2025-03-03T18:01:00", 10, 0, "8");
    String earlier = MadeUpFiles.frames("2025-03-03T18:00:00", 10, 0, "7", "8");
    String later = MadeUpFiles.frames("2025-03-03T18:02:00", 10, 0, "7", "8");
    String broken = hers.lines().findFirst().orElseThrow() + " 1\n";
    String tuesday =
        MadeUpFiles.frames("2025-03-04T18:00:00", 5, 0, "9").replace(" 150 90 ", " 177 90 ");
    Path frames = Files.createDirectories(temp.resolve("frames"));
    Files.writeString(
        frames.resolve("monday.txt"), earlier + hers + broken + others + later + tuesday);
    StringBuilder vests = new StringBuilder("time,tag,player,x,y,heartRate\n");
    StringBuilder watch = new StringBuilder("<gpx><trk><trkseg>");
    for (int i = 0; i < 20; i++) {
      vests.append("2025-03-05T10:00:%02d.%d,21,Eve,%d,5,150\n".formatted(i / 2, i % 2 * 5, 1 + i));
      watch.append(
          "<trkpt lat='34.%05d' lon='-118'><time>2025-03-06T18:00:%02dZ</time><hr>177</hr></trkpt>"
              .formatted(3 * i, i));
    }
    Files.writeString(
        frames.resolve("vests.csv"), vests + "2025-03-05T10:00:00,22,Ana Quist,1,bad,177\n");
    Files.writeString(frames.resolve("Ana Quist.gpx"), watch + "</trkseg></trk></gpx>");
    String events =
        search(USER, "clinic")
            + search("fan-2", "kit")
            + search("fan-47112", "kit")
            + """
            {"type":"view","time":"2025-03-03T10:00","userKey":"fan-4711x","cityCode":"leeds","topicId":"a"}
            {"type":"view","time":"2025-03-03T10:00","userKey":"fan-2","cityCode":"leeds","topicId":"a"}
            {"type":"view","time":"2025-03-03T10:00","userKey":"fan-3","cityCode":"leeds","topicId":"a"}
            {"type":"view","time":"soon","userKey":"fan-4711x","cityCode":"leeds","topicId":"a"}
            {"type":"view","time":"soon","userKey":"fan-47112","cityCode":"leeds","topicId":"a"}
            {"type":"search","userKey":"fan-4711x","query":"clin
            {"type":"call","time":"2025-03-03T10:00","counter":"tts","caller":"fan-4711x"}
            """;
    Files.writeString(Files.createDirectories(temp.resolve("events")).resolve("app.jsonl"), events);
    archive(
        archive,
        StreamName.FRAMES,
        List.of(earlier, hers + others, broken, later.replaceAll("16 608 0 8 .*\n", ""), tuesday));
    archive(archive, StreamName.APP_EVENTS, events.lines().toList());
    return List.of(
        ZONE,
        "--snapshotEvery=12h",
        "--frames=" + frames,
        "--appEvents=" + temp.resolve("events"),
        "--roster=" + Files.writeString(temp.resolve("roster.csv"), ROSTER),
        "--periods=" + Files.writeString(temp.resolve("periods.csv"), PERIODS));
  }

  private static void archive(Path archive, StreamName stream, List<String> messages)
      throws IOException {
    Path day = Files.createDirectories(archive.resolve(stream.label() + "/2025-03-03"));
    try (OutputStream out =
        new GZIPOutputStream(
            Files.newOutputStream(day.resolve("20250303T180000Z_9c1f.jsonl.gz")))) {
      for (String message : messages) {
        RawRecord raw =
            RawRecord.message("kafka://club/topic", 1741053660000L, null, message.getBytes(UTF_8));
        out.write((Envelope.of(stream, raw).toJson() + "\n").getBytes(UTF_8));
      }
    }
  }

  private Path replayOf(Path season) throws IOException {
    Path kept = temp.resolve("kept");
    for (SeasonRecording one : Season.read(season).recordings()) {
      Files.copy(
          season.resolve(one.file()),
          Files.createDirectories(kept.resolve(one.stream())).resolve(one.name()));
    }
    done(
        Outcome.of(
            "run",
            DIRECT,
            ZONE,
            "--snapshotEvery=12h",
            "--frames=" + kept.resolve("frames"),
            "--appEvents=" + kept.resolve("appEvents"),
            "--roster=" + season.resolve("club/roster.csv"),
            "--periods=" + season.resolve("club/periods.csv"),
            "--out=" + kept.resolve("out")));
    return kept.resolve("out");
  }

  private static String search(String user, String query) {
    return "{\"type\":\"search\",\"time\":\"2025-03-03T10:00\",\"userKey\":\"%s\",\"query\":\"%s\"}\n"
        .formatted(user, query);
  }

  private static Map<String, String> everything(Servers.Stores stores, Path... folders)
      throws IOException {
    Map<String, String> all = EveryByte.of(stores);
    for (Path folder : folders) {
      EveryByte.of(folder)
          .forEach((name, text) -> all.put(folder.getFileName() + "/" + name, text));
    }
    return all;
  }

  private static List<String> rowsOfOthers(String file) {
    return file.lines()
        .skip(2)
        .filter(row -> !row.contains(PLAYER) && !row.contains(USER))
        .toList();
  }

  static void assertRefused(String why, List<String> places, String... more) {
    Outcome outcome = Outcome.of("forget", places, more);
    assertThat(outcome.err()).contains(why);
    assertThat(outcome.exit()).isEqualTo(2);
  }

  private static int unusedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0)) {
      return socket.getLocalPort();
    }
  }
}
