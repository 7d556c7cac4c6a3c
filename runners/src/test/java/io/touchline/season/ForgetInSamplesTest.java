package io.touchline.season;

import static io.touchline.live.EveryByte.having;
import static io.touchline.season.Folders.DIRECT;
import static io.touchline.season.Folders.done;
import static io.touchline.season.ForgetTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.cli.Outcome;
import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.live.EveryByte;
import io.touchline.stores.people.ForgottenFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code touchline forget} in copies of the stored samples of format 1, and what it refuses. */
class ForgetInSamplesTest {
  private static final String HOME_7 = "--player=Home 7";

  @TempDir Path temp;

  @Test
  void framesThatNoStoredRowAccountsForNeedTheRoster() throws IOException {
    Path replay = copyOf("folders-1/replay");
    Path rejected = replay.resolve("rejected/frames_00001.jsonl");
    String later = MadeUpFiles.frames("2024-03-30T15:30:00", 1, 0, "7", "10");
    append(rejected, StreamName.FRAMES, later);
    append(rejected, StreamName.SEARCHES, later);
    Map<String, String> before = EveryByte.of(replay);
    List<String> places = List.of("--out=" + replay);

    assertRefused("such as of tag 7 on 2024-03-30; give a --roster", places, HOME_7);
    assertRefused("give a --roster with their rows", places, HOME_7, roster("10,Home 10,Home"));
    assertThat(EveryByte.of(replay)).isEqualTo(before);

    done(Outcome.of("forget", places, HOME_7, roster("7,Home 7,Home\n10,Home 10,Home")));
    Map<String, String> after = EveryByte.of(replay);
    assertThat(having("Home 7|608,7,|16 608 0 7 ", after)).isEmpty();
    assertThat(having("Home 10", after))
        .containsAll(having("Home 10", before))
        .contains("report.html");
    assertThat(Files.readString(rejected).split("16 608 0 10 ")).hasSize(1 + 2 * 4);
    assertThat(done(Outcome.of("forget", places, HOME_7)).out()).contains("Nothing found");
  }

  @Test
  void aUserGoesFromTheWrongQueueTooAndIsNotMissedUnderOtherColumns() throws IOException {
    Path replay = copyOf("folders-1/replay");
    Path rejected = replay.resolve("rejected/frames_00001.jsonl");
    append(rejected, StreamName.FRAMES, "{\"userKey\":\"account-9\",\"device\":\"u1\"}");
    List<String> places = List.of("--out=" + replay, "--user=u1");
    append(rejected, StreamName.SEARCHES, "{\"userKey\":\"account-8\",\"device\":\"u2\"}");

    assertRefused("have that key, but never as their user", places);

    done(
        Outcome.of(
            "forget", places, "--searchColumns=userKey:device", "--viewColumns=userKey:device"));
    assertThat(having("(?m)^u1,|account-9", EveryByte.of(replay))).isEmpty();
    assertThat(having("\\bu2\\b", EveryByte.of(replay)))
        .contains("search_history.csv", "rejected/frames_00001.jsonl");
  }

  @Test
  void aRosterThatWasWrittenOverTakesNoFramesOfTheEarlierWearer() throws IOException {
    Path live = copyOf("folders-1/live");
    Path archive = copyOf("folders-1/archive");
    List<String> places = List.of("--out=" + live, "--archive=" + archive);

    assertRefused("tag 7 is also given to Home 7", places, "--player=Cleo", roster("7,Cleo,Home"));

    int others = framesOf("10", archive);
    done(Outcome.of("forget", places, HOME_7));
    assertThat(framesOf("7", archive)).isZero();
    assertThat(framesOf("10", archive)).isPositive().isEqualTo(others);
    assertThat(having("Home 7", EveryByte.of(live))).isEmpty();
    assertThat(having("Home 10", EveryByte.of(live))).hasSize(2);
  }

  @Test
  void theNextWearerOfATagWithNoDatesGetsTheirFramesAndKeepsThem() throws IOException {
    Path season = copyOf("season-1");
    Path march =
        Files.writeString(
            temp.resolve("march.txt"), MadeUpFiles.frames("2025-03-03T17:30:00", 5, 0, "7"));
    Path april =
        Files.writeString(
            temp.resolve("april.txt"), MadeUpFiles.frames("2025-04-01T18:00:00", 5, 0, "7"));

    // An attempt that ends after it has listed her is finished by the next.
    assertThat(Outcome.of("forget", "--out=" + season, "--player=Ana", "--detached=true").exit())
        .isNotZero();
    assertThat(season.resolve(ForgottenFile.NAME)).exists();
    done(Outcome.of("forget", DIRECT, "--out=" + season, "--player=Ana"));
    assertThat(having("\\bAna\\b|16 608", EveryByte.of(season))).isEmpty();
    assertThat(Folders.add(season, "--frames=" + april).out())
        .contains("20 records of forgotten people are left out");

    Folders.add(season, "--frames=" + march.resolveSibling("*.txt"), roster("7,Bea,"));
    assertThat(Outcome.rows(season.resolve("sessions.csv")))
        .singleElement()
        .satisfies(
            row ->
                assertThat(row)
                    .containsEntry("player", "Bea")
                    .containsEntry("start", "2025-04-01T18:00:00-07:00"));
  }

  @Test
  void mistakesAreRefused() throws IOException {
    Path archive = Files.createDirectories(temp.resolve("archive"));
    List<String> places = List.of("--archive=" + archive);

    assertRefused(
        "in both Home and Away",
        places,
        "--player=Alex",
        roster("1,Alex,Home\n2,Alex,Away"),
        "--timeZone=UTC");
    assertRefused("give the run's --timeZone", places, "--player=Alex");
    assertRefused("Unknown option --dryrun", places, "--user=a", "--dryrun");
    assertRefused("holds nothing of Touchline's", places, "--user=a");
    assertRefused("no file of an archive", List.of("--archive=" + temp), "--user=a");
    assertThat(archive).isEmptyDirectory();
  }

  private Path copyOf(String sample) throws IOException {
    Path copy = Files.createDirectories(temp.resolve(sample));
    PathUtils.copyDirectory(Path.of("src/test/resources", sample), copy);
    return copy;
  }

  private String roster(String rows) throws IOException {
    return "--roster="
        + Files.writeString(temp.resolve("roster.csv"), "tag,player,team\n" + rows + "\n");
  }

  private static void append(Path file, StreamName stream, String message) throws IOException {
    String line = new Envelope(stream, "unreadable", RawRecord.of("queue", message)).toJson();
    Files.writeString(file, line + "\n", StandardOpenOption.APPEND);
  }

  private static int framesOf(String tag, Path archive) throws IOException {
    return String.join("", EveryByte.of(archive).values()).split("16 608 0 " + tag + " ").length
        - 1;
  }
}
