package io.touchline.pipelines.io.folder;

import static io.touchline.intake.StreamName.CALLS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.dataflow.CloudStandIn;
import io.touchline.intake.RawRecord;
import io.touchline.pipelines.graph.Rows;
import io.touchline.pipelines.io.files.ReadFiles;
import io.touchline.pipelines.options.InputOptions;
import io.touchline.pipelines.options.Parsers;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.stores.rows.Column;
import io.touchline.stores.rows.Layout;
import io.touchline.stores.rows.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.DoFnTester;
import org.joda.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A live run's files in {@code gs://}. A bundle stands for a checkpoint. */
@Timeout(180)
@SuppressWarnings("deprecation") // No runner lets a test choose the bundles, as DoFnTester does.
class LiveBucketTest {
  private static final String ARCHIVE = "gs://club/archive";

  private final DoFnTester<RawRecord, Piece> pack =
      DoFnTester.of(PackEnvelopes.archive(CALLS, UTC, ARCHIVE, new ForgetWatch()));
  private DoFnTester<Piece, Void> append =
      DoFnTester.of(new AppendPieces(ARCHIVE, new ForgetWatch()));
  private CloudStandIn cloud;

  @BeforeEach
  void start() throws IOException {
    cloud = new CloudStandIn();
    FileSystemSetup.apply(options());
  }

  @AfterEach
  void stop() {
    cloud.close();
  }

  @Test
  void eachByteGoesUpTwiceAndIsReadOnceWhileItsFileIsJoined() throws Exception {
    for (int id = 0; id < 12; id++) {
      append.processBundle(packed(id, 700_000));
    }
    Map<String, byte[]> parts = Map.copyOf(cloud.objects);
    assertThat(uploadedBytes()).isEqualTo(storedBytes()).isGreaterThan(8 << 20);
    ReadFiles begunEarlier = files();

    List<Piece> closing = packed(12, 1);
    append.processBundle(closing);

    assertThat(cloud.objects).hasSize(2);
    assertThat(uploadedBytes()).isLessThan(2 * storedBytes());
    assertThat(ids(begunEarlier)).containsExactlyInAnyOrderElementsOf(upTo(12));

    cloud.objects.putAll(parts); // As after a crash just before they were deleted.
    assertThat(ids(files())).containsExactlyInAnyOrderElementsOf(upTo(13));
    crash();
    append.processBundle(closing);
    assertThat(cloud.objects).hasSize(2);
    assertThat(ids(files())).containsExactlyInAnyOrderElementsOf(upTo(13));
  }

  @Test
  void piecesThatComeAgainInOtherBundlesRepeatNothing() throws Exception {
    List<Piece> pieces = new ArrayList<>();
    for (int id = 0; id < 5; id++) {
      pieces.addAll(packed(id, 10));
    }
    append.processBundle(pieces.subList(0, 2));
    crash();
    append.processBundle(pieces.subList(1, 4));
    crash();
    append.processBundle(pieces.subList(3, 5));
    Piece last = pieces.get(4);
    append.processBundle(Piece.end(last.file(), last.offset() + last.bytes().length));

    assertThat(ids(files())).containsExactlyInAnyOrderElementsOf(upTo(5));
    assertThat(uploadedBytes()).isEqualTo(storedBytes());
  }

  @Test
  void aLiveFoldersSecondsGoUpOnceAMinute() {
    Layout<Long> layout =
        new Layout<>(
            Table.of(
                "seconds",
                3,
                Column.text("field"),
                Column.text("tag"),
                Column.time("time"),
                Column.integer("steps", "")),
            (millis, cells) ->
                cells.text("1").text("7").time(millis).integer(2).version(millis, 1).endRow());
    TestStream.Builder<Long> seconds = TestStream.create(VarLongCoder.of());
    for (long millis = 0; millis < 120_000; millis += 20_000) {
      seconds = seconds.addElements(millis).advanceProcessingTime(Duration.millis(20_001));
    }
    Pipeline pipeline = Pipeline.create(options());
    Rows<Long> rows = new Rows<>(pipeline.apply(seconds.advanceWatermarkToInfinity()), layout);
    LiveSeconds.write(rows, "gs://club/live", UTC, new ForgetWatch());

    pipeline.run().waitUntilFinish();

    assertThat(cloud.uploads).hasSize(2);
    assertThat(new String(cloud.objects.get("live/seconds/1970-01-01T0000Z_1.csv"), UTF_8))
        .hasLineCount(7);
  }

  private PipelineOptions options() {
    return PipelineOptionsFactory.fromArgs(cloud.options().toArray(String[]::new)).create();
  }

  private List<Piece> packed(int id, int bytes) throws Exception {
    byte[] payload = new byte[bytes];
    new Random(id).nextBytes(payload);
    return pack.processBundle(RawRecord.message("queue", 0, "" + id, payload));
  }

  private void crash() {
    append = DoFnTester.of(new AppendPieces(ARCHIVE, new ForgetWatch()));
  }

  private int uploadedBytes() {
    return cloud.uploads.stream().mapToInt(size -> size).sum();
  }

  private int storedBytes() {
    return cloud.objects.values().stream().mapToInt(content -> content.length).sum();
  }

  private static ReadFiles files() {
    return ReadFiles.of(
        CALLS, ARCHIVE, Parsers.of(PipelineOptionsFactory.as(InputOptions.class), UTC));
  }

  private static List<Integer> ids(ReadFiles files) {
    List<Integer> ids = new ArrayList<>();
    files.forEachRecord(raw -> ids.add(Integer.valueOf(raw.messageId())));
    return ids;
  }

  private static List<Integer> upTo(int end) {
    return IntStream.range(0, end).boxed().toList();
  }
}
