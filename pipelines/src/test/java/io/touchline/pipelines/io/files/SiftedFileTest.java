package io.touchline.pipelines.io.files;

import static io.touchline.intake.StreamName.APP_EVENTS;
import static io.touchline.intake.StreamName.FRAMES;
import static io.touchline.intake.StreamName.VIEWS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.garmin.fit.BufferEncoder;
import com.garmin.fit.DateTime;
import com.garmin.fit.Fit;
import com.garmin.fit.RecordMesg;
import io.touchline.club.Club;
import io.touchline.club.ClubFiles;
import io.touchline.events.View;
import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.io.recordings.KeptOptions;
import io.touchline.pipelines.options.Parsers;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.ForgottenPerson;
import io.touchline.time.TimeParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiftedFileTest {
  private static final Forgotten USERS =
      Forgotten.of(List.of(ForgottenPerson.user("zoë"), ForgottenPerson.user("7")));
  private static final Forgotten ANA =
      Forgotten.of(List.of(ForgottenPerson.player("Ana Quist", List.of())));

  @TempDir Path temp;

  private Club club = Club.NONE;
  private Parsers parsers;

  @Test
  void csvKeepsItsFormAndTheRowsOfOthersThatHaveTheKeyInAnotherColumn() throws IOException {
    String others = "2025-03-03T10:00;léa;7;\"two\nlines\"\n2025-03-03T10:00;77;leeds;zoë\n";
    String header = "time;userKey;cityCode;topicId\n";
    String text =
        "Export for zoë\n" + header + "2025-03-03T10:00;7;leeds;a\r\nsoon;zoë;leeds;a\n" + others;

    StoredFile rest =
        sift(
                VIEWS,
                "v.csv",
                text.getBytes("windows-1252"),
                USERS,
                Map.of("encoding", "windows-1252"))
            .orElseThrow();

    assertThat(text(rest)).isEqualTo("\uFEFFExport for …\n" + header + others);
  }

  @Test
  void datesKeepTheOrderThatOnlyTheirRowShowed() throws IOException {
    String text =
        "time,userKey,cityCode,topicId\n15/03/2025 10:00,zoë,leeds,a\n01/03/2025 10:00,bo,leeds,a\n";

    StoredFile rest = sift(VIEWS, "v.csv", text, USERS).orElseThrow();

    assertThat(text(rest)).doesNotContain("zoë");
    List<View> views = new ArrayList<>();
    ReadFiles.of(VIEWS, List.of(rest), parsers)
        .forEachChunk(raw -> views.addAll(parsers.eventParser(VIEWS).parse(raw).batch().views()));
    assertThat(views)
        .containsExactly(
            new View(Instant.parse("2025-03-01T10:00:00Z").toEpochMilli(), "bo", "leeds", "a"));
  }

  @Test
  void listsOfJsonLoseTheirEventsInAnySpellingAndACallKeepsItsCount() throws IOException {
    String events =
        """
        {"batch": [
          {"type":"search","time":1741000000,"userKey":"zo\\u00eb","query":"a"},
          {"type":"search","time":1741000000,"userKey":"zoe\u0308","query":"b"},
          {"type":"login","account":"zo\\u00eb"},
          {"type":"search","time":1741000000,"userKey":"bo","query":"7"},
          {"type":"call","time":1741000000,"counter":"tts","count":7,"userKey":7}
        ]}
        """;

    for (String text : List.of(events, events.replace("\n", ""))) {
      assertThat(
              text(sift(APP_EVENTS, "e.json", text, USERS).orElseThrow())
                  .lines()
                  .map(String::strip))
          .containsExactly(
              "{\"type\":\"search\",\"time\":1741000000,\"userKey\":\"bo\",\"query\":\"7\"}",
              "{\"type\":\"call\",\"time\":1741000000,\"counter\":\"tts\",\"count\":7,\"userKey\":0}");
    }
  }

  @Test
  void envelopesOfEveryStreamAreSifted() throws IOException {
    String search = "{\"time\":1741000000,\"userKey\":\"%s\",\"query\":\"a\"}";
    String other =
        Envelope.of(StreamName.SEARCHES, RawRecord.of("q", search.formatted("bo"))).toJson() + "\n";
    String both =
        Envelope.of(
                StreamName.SEARCHES,
                RawRecord.of(
                    "q", "[" + search.formatted("zoë") + "," + search.formatted("bo") + "]"))
            .toJson();

    assertThat(text(sift(FRAMES, "mixed.jsonl", other + both + "\n", USERS).orElseThrow()))
        .isEqualTo(other + other);
  }

  @Test
  void theNextWearersRowsKeepTheirTimesInAFileThatHasNone() throws IOException {
    club =
        ClubFiles.ofRoster(
            "tag,player,team,from,until\nvest,Ana Quist,,,2025-03-03 10:00:02\nvest,Bea,,2025-03-03 10:00:02,\n",
            TimeParser.in(ZoneOffset.UTC));
    String text = "Athlete,Ana Quist\nx,y,hr\n1,1,177\n2,1,177\n3,1,150\n4,1,150\n";

    StoredFile rest =
        sift(
                FRAMES,
                "vest.csv",
                text.getBytes(UTF_8),
                ANA,
                Map.of("frameRate", "1", "frameStart", "2025-03-03T10:00"))
            .orElseThrow();

    assertThat(text(rest)).doesNotContain("Quist", ",177");
    List<String> frames = new ArrayList<>();
    ReadFiles.of(FRAMES, List.of(rest), parsers)
        .forEachChunk(
            raw ->
                parsers
                    .csvFrames()
                    .read(
                        raw,
                        frame ->
                            frames.add(
                                frame.tag()
                                    + " "
                                    + Instant.ofEpochMilli(frame.timeMillis())
                                    + " "
                                    + frame.positionMetres().x()),
                        refused -> frames.add(refused.reason())));
    assertThat(frames)
        .containsExactly("vest 2025-03-03T10:00:02Z 3.0", "vest 2025-03-03T10:00:03Z 4.0");
  }

  @Test
  void aFileThatIsAllTheirsLeavesNothing() throws IOException {
    club = ClubFiles.ofRoster("tag,player,team\nwatch,Ana Quist,\n", TimeParser.in(ZoneOffset.UTC));
    BufferEncoder fit = new BufferEncoder(Fit.ProtocolVersion.V2_0);
    RecordMesg point = new RecordMesg();
    point.setTimestamp(new DateTime(1_100_000_000L));
    point.setHeartRate((short) 177);
    fit.write(point);

    assertThat(sift(FRAMES, "watch.fit", fit.close(), ANA, Map.of())).isEmpty();
    assertThat(sift(FRAMES, "4100.csv", "Athlete,ANA_QUIST\ntime,x,y\n2025-03-03T10:00,1,1\n", ANA))
        .isEmpty();
  }

  private Optional<StoredFile> sift(StreamName stream, String name, String text, Forgotten who)
      throws IOException {
    return sift(stream, name, text.getBytes(UTF_8), who, Map.of());
  }

  private Optional<StoredFile> sift(
      StreamName stream, String name, byte[] bytes, Forgotten who, Map<String, String> options)
      throws IOException {
    parsers = Parsers.of(KeptOptions.parse(options), ZoneOffset.UTC);
    StoredFile file =
        StoredFile.matching(stream, Files.write(temp.resolve(name), bytes).toString()).get(0);
    SiftedFile sifted = new SiftedFile(stream, file, parsers, who, club);
    assertThat(sifted.traces()).isPositive();
    return sifted.writeTo(temp.resolve("rest"));
  }

  private static String text(StoredFile file) throws IOException {
    return new String(file.firstBytes(1 << 16), UTF_8);
  }
}
