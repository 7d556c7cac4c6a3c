package io.touchline.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.intake.Envelope;
import io.touchline.intake.Rejected;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.sieve.ForgetWatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a live run's rejected records beside its state, if no output keeps them. They are on disk
 * when their bundle ends, and so before a checkpoint lets their source forget them. After a crash
 * some are written again; in return the step has no state, and may come and go between starts.
 */
public final class RecentRejections extends Sink {
  static final String FOLDER = "rejected";
  private static final long LIMIT_BYTES = 256 << 20;
  private static final Duration LIMIT_AGE = Duration.ofDays(30);
  private static final Logger LOG = LoggerFactory.getLogger(RecentRejections.class);

  private final String folder;
  private final boolean adding;

  /**
   * @param adding false if an output keeps them; those of earlier starts then still age away
   */
  public RecentRejections(String folder, boolean adding) {
    super("RecentRejections");
    this.folder = folder;
    this.adding = adding;
  }

  @Override
  protected void write(Figures figures) {
    figures
        .rejected()
        .apply("keep", ParDo.of(new KeepFn(folder, adding, figures.run().forgotten())));
  }

  static final class KeepFn extends DoFn<Rejected, Void> {
    /** A bundle with more than this is written in parts. */
    private static final int HELD_BYTES = 1 << 20;

    private final String folder;
    private final boolean adding;
    private final ForgetWatch forgotten;
    private transient RejectedLog log;
    private transient ByteArrayOutputStream lines;
    private transient ScheduledExecutorService pruner;

    KeepFn(String folder, boolean adding, ForgetWatch forgotten) {
      this.forgotten = forgotten;
      this.folder = folder;
      this.adding = adding;
    }

    @Setup
    public void open() throws IOException {
      lines = new ByteArrayOutputStream();
      log = new RejectedLog(folder, LIMIT_BYTES, LIMIT_AGE);
      // Records must age away also when no more come.
      pruner = Executors.newSingleThreadScheduledExecutor();
      var unused = pruner.scheduleWithFixedDelay(this::prune, 0, 1, TimeUnit.HOURS);
    }

    @ProcessElement
    public void process(@Element Rejected rejected) throws IOException {
      if (adding) {
        forgotten
            .without(Envelope.of(rejected))
            .ifPresent(kept -> lines.writeBytes((kept.toJson() + "\n").getBytes(UTF_8)));
      }
      if (lines.size() >= HELD_BYTES) {
        flush();
      }
    }

    @FinishBundle
    public void flush() throws IOException {
      if (lines.size() > 0) {
        log.append(lines.toByteArray());
        lines.reset();
      }
    }

    @Teardown
    public void close() throws IOException {
      if (pruner != null) {
        pruner.shutdownNow();
        log.close();
      }
    }

    private void prune() {
      try {
        log.prune();
      } catch (IOException e) {
        LOG.warn("Cannot delete old records in {}: {}", folder, e.getMessage());
      }
    }
  }
}
