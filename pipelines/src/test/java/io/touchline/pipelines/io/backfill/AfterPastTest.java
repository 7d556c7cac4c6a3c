package io.touchline.pipelines.io.backfill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.touchline.coding.RecordCoder;
import io.touchline.events.Past;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.Plan;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.graph.LiveState;
import io.touchline.pipelines.io.brokers.Brokers;
import io.touchline.pipelines.io.folder.FileSystemSetup;
import io.touchline.pipelines.io.kafka.KafkaSource;
import io.touchline.pipelines.io.kafka.KafkaTopic;
import io.touchline.pipelines.options.Parsers;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.season.Season;
import io.touchline.stores.season.SeasonRecording;
import io.touchline.time.TimeParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.UnboundedSource.UnboundedReader;
import org.apache.beam.sdk.io.kafka.KafkaCheckpointMark;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AfterPastTest {
  private static final String CALL = "{\"type\":\"call\",\"time\":1742040000,\"counter\":\"%s\"}";

  @TempDir Path folder;

  @Test
  void aSplitThatIsRestoredAfterEveryRecordGivesItsPastOnceAndThenNeedsNoFile() throws Exception {
    List<String> counters = IntStream.range(0, 50_000).mapToObj(i -> "c" + i).toList();
    List<String> lines = counters.stream().map(CALL::formatted).toList();
    Path first = Files.write(folder.resolve("a.jsonl"), lines.subList(0, 45_000));
    Path second = Files.write(folder.resolve("b.jsonl"), lines.subList(45_000, 50_000));
    String topic = "kafka://" + Brokers.kafka() + "/" + Brokers.newTopic(1);
    TouchlineOptions options = options("--calls=" + topic);
    FileSystemSetup.apply(options);
    var live =
        KafkaSource.of(
            KafkaTopic.of(
                StreamName.CALLS,
                ServerAddress.parse("--calls", topic),
                null,
                TimeParser.in(ZoneOffset.UTC)));
    var split =
        SerializableUtils.clone(
            new AfterPast<>(live, new Backfill(folder.toString(), List.of(StreamName.CALLS)))
                .split(2, options)
                .get(0));
    var coder = split.getCheckpointMarkCoder();

    List<String> read = new ArrayList<>();
    List<AfterPast.Mark<KafkaCheckpointMark>> marks = new ArrayList<>();
    for (boolean more = true; more; ) {
      try (UnboundedReader<RawRecord> reader =
          split.createReader(options, marks.isEmpty() ? null : marks.get(marks.size() - 1))) {
        more = reader.start();
        if (more) {
          assertThat(reader.getWatermark()).isLessThan(reader.getCurrentTimestamp());
          Past past =
              CoderUtils.decodeFromByteArray(
                  RecordCoder.of(Past.class), reader.getCurrent().payload());
          past.batch().calls().forEach(call -> read.add(call.counter()));
        }
        @SuppressWarnings("unchecked")
        var mark = (AfterPast.Mark<KafkaCheckpointMark>) reader.getCheckpointMark();
        marks.add(CoderUtils.clone(coder, mark));
      }
    }
    assertThat(read).isEqualTo(counters);
    assertThat(marks).hasSizeGreaterThan(3);

    Files.delete(first);
    assertThatIOException()
        .isThrownBy(() -> split.createReader(options, marks.get(0)))
        .withMessageContainingAll("only a part of --backfill", "a.jsonl", "new --stateDir");
    Files.delete(second);
    try (var reader = split.createReader(options, marks.get(marks.size() - 1))) {
      assertThat(reader.start()).isFalse();
    }
  }

  @Test
  void aPathIsCheckedAtAFirstStartAndAtNoOther() throws Exception {
    String topic = "=kafka://" + Brokers.kafka() + "/" + Brokers.newTopic(1);
    String mongo = "--mongo=" + System.getenv("MONGO_URL").replaceFirst("[^/]*$", Brokers.unique());
    String gone = "--backfill=" + folder.resolve("gone");
    Path past = Files.writeString(folder.resolve("past.jsonl"), CALL.formatted("tts"));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> start(true, "--calls" + topic, mongo, gone))
        .withMessage(gone + " matches no file");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> start(true, "--frames" + topic, mongo, "--backfill=" + past))
        .withMessageContaining("this run reads none");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Plan(options("--calls=" + past, mongo, "--backfill=" + past)))
        .withMessageContaining("is for live runs");

    // It is killed before its first checkpoint.
    start(true, "--calls" + topic, mongo, "--backfill=" + past);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> start(true, "--calls" + topic, mongo))
        .withMessageContaining("give --backfill again");
    start(false, "--calls" + topic, mongo, gone);
    start(false, "--calls" + topic, mongo);
  }

  @Test
  void aSeasonGivesEachRecordingAsItWasAddedAndOnlyInItsOwnZone() throws Exception {
    SeasonRecording own =
        keep(
            "calls",
            Map.of("callColumns", "counter:service"),
            "time,service\n2025-03-15 20:00,asr\n");
    SeasonRecording mixed = keep("appEvents", Map.of(), CALL.formatted("tts"));
    SeasonRecording views =
        keep("views", Map.of(), "time,userKey,cityCode,topicId\n1742040000,a,010,derby\n");
    Files.write(
        folder.resolve(Season.FILE),
        new Season(
                Season.FORMAT,
                "id",
                "revision",
                Season.ARITHMETIC,
                Map.of("timeZone", "Asia/Shanghai"),
                Map.of(),
                List.of(own, mixed, views),
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(),
                Map.of())
            .toJson());
    TouchlineOptions options = options();
    FileSystemSetup.apply(options);
    Backfill backfill = new Backfill(folder.toString(), List.of(StreamName.CALLS));

    Parsers parsers = Parsers.of(options, ZoneId.of("Asia/Shanghai"));
    try (PastReader reader = new PastReader(backfill, parsers, PastReader.Bookmark.START)) {
      Past past =
          CoderUtils.decodeFromByteArray(RecordCoder.of(Past.class), reader.next().payload());
      assertThat(past.batch().calls())
          .map(call -> call.counter() + " " + call.timeMillis())
          .containsExactly("tts 1742040000000", "asr 1742040000000");
      assertThat(past.batch().views()).isEmpty();
      assertThat(reader.next()).isNull();
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> backfill.files(Parsers.of(options, ZoneOffset.UTC)))
        .withMessageEndingWith("give --timeZone=Asia/Shanghai");
  }

  private SeasonRecording keep(String stream, Map<String, String> options, String text)
      throws IOException {
    SeasonRecording recording =
        new SeasonRecording(
            stream, stream, false, stream, "/gone/" + stream, options, Map.of(), Map.of());
    Files.createDirectories(folder.resolve(recording.folder()));
    try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(recording.file())))) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return recording;
  }

  private static void start(boolean empty, String... arguments) throws IOException {
    TouchlineOptions options = options(arguments);
    new Plan(options)
        .prepare(Pipeline.create(options), new LiveState("one", "/srv/one", empty), false);
  }

  private static TouchlineOptions options(String... arguments) {
    TouchlineOptions options =
        PipelineOptionsFactory.fromArgs(arguments).as(TouchlineOptions.class);
    options.setTimeZone("UTC");
    return options;
  }
}
