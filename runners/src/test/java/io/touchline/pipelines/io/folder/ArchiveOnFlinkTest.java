package io.touchline.pipelines.io.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.stores.folder.LocalStorage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ArchiveOnFlinkTest {
  private static final int CRASHES = 3;
  private static final AtomicInteger crashes = new AtomicInteger();

  @TempDir Path archive;

  @Test
  @Timeout(180)
  void crashesNeitherLoseNorRepeatARecord() throws IOException {
    System.setProperty("org.slf4j.simpleLogger.log." + FlinkRunner.class.getName(), "off");
    FlinkPipelineOptions options = FlinkPipelineOptions.defaults();
    options.setRunner(FlinkRunner.class);
    options.setParallelism(1);
    options.setCheckpointingInterval(200L);
    options.setNumConcurrentCheckpoints(FolderSinks.OPEN_CHECKPOINTS);
    options.setFinishBundleBeforeCheckpointing(true);
    options.setMaxBundleTimeMills(20L);
    options.setNumberOfExecutionRetries(CRASHES);
    options.setExecutionRetryDelay(0L);
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply(GenerateSequence.from(0).withRate(500, Duration.standardSeconds(1)))
        .apply(ParDo.of(new Crashing(archive.toString())))
        .apply(
            ParDo.of(
                PackEnvelopes.archive(
                    StreamName.CALLS, ZoneOffset.UTC, archive.toString(), new ForgetWatch())))
        .apply(ParDo.of(new AppendPieces(archive.toString(), new ForgetWatch())));

    assertThatThrownBy(pipeline::run).hasRootCauseMessage("crash " + (CRASHES + 1));

    List<Integer> kept = kept(archive);
    assertThat(kept).hasSizeGreaterThan(100 * (CRASHES + 1));
    assertThat(kept).isEqualTo(IntStream.range(0, kept.size()).boxed().toList());
  }

  private static List<Integer> kept(Path archive) throws IOException {
    LocalStorage volume = new LocalStorage(archive);
    List<Integer> numbers = new ArrayList<>();
    for (String name : volume.list("")) {
      if (name.endsWith(".jsonl.gz")) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(volume.read(name)))) {
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .map(line -> new String(Envelope.parse(line).raw().payload(), UTF_8))
              .forEach(payload -> numbers.add(Integer.valueOf(payload)));
        }
      }
    }
    numbers.sort(null);
    return numbers;
  }

  /** Fails the job between checkpoints, once this attempt has got 100 records into the archive. */
  private static final class Crashing extends DoFn<Long, RawRecord> {
    private final String archive;
    private transient Long first;

    Crashing(String archive) {
      this.archive = archive;
    }

    @ProcessElement
    public void process(@Element Long number, OutputReceiver<RawRecord> out) throws IOException {
      first = first == null ? number : first;
      if (number % 50 == 0 && kept(Path.of(archive)).size() > first + 100) {
        throw new IllegalStateException("crash " + crashes.incrementAndGet());
      }
      out.output(RawRecord.message("queue", 0, null, number.toString().getBytes(UTF_8)));
    }
  }
}
