package io.touchline.engines;

import static io.touchline.pipelines.options.OptionViews.view;

import io.touchline.pipelines.graph.LiveState;
import io.touchline.pipelines.io.brokers.Activity;
import io.touchline.pipelines.options.BrokerOptions;
import io.touchline.state.StateFolder;
import io.touchline.stores.access.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;

/** Flink inside this JVM. */
final class EmbeddedFlink implements Engine {
  /** Beyond this, more subtasks cost more in buffers and start-up than one machine gains. */
  private static final int MOST_SUBTASKS = 8;

  /**
   * Live, each stateful step has a thread and timers of its own, so one subtask keeps several cores
   * busy, and a further one costs as much idle time again.
   */
  private static final int CORES_PER_LIVE_SUBTASK = 4;

  /**
   * A last savepoint can wait for ever on a store that is down; the checkpoint before it serves.
   */
  private static final long STOP_SECONDS = 20;

  /**
   * Beam holds a file's records back in a ring of this many checkpoints, and repeats records if it
   * fills. Flink itself is kept to one checkpoint at a time, so that a slow spell fills nothing.
   */
  private static final int HELD_CHECKPOINTS = 64;

  private static final String DEFAULT_STATE_DIR = "touchline-state";

  /** Of two letters at least, since one is a drive's. */
  private static final Pattern URI_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/|file:");

  private final Path scratch;
  private final @Nullable StateFolder state;
  private final Configuration configuration;
  private final CompletableFuture<JobClient> client = new CompletableFuture<>();
  private final Instant started = Instant.now();
  private final BusyCheckpoints checkpoints = new BusyCheckpoints(Activity::count);
  private final boolean checkpointsWhenBusy;
  private volatile boolean stopping;

  EmbeddedFlink(Job job) throws IOException {
    FlinkPipelineOptions flink = job.options().as(FlinkPipelineOptions.class);
    if (job.live()) {
      Path folder = stateDir(job);
      state =
          StateFolder.open(
              folder, job.binding().find(), flink.getAllowNonRestoredState(), resettable(job));
      scratch = state.scratch();
      BrokerOptions brokers = view(job.options(), BrokerOptions.class);
      job.unlessGiven("amqpNotes", () -> brokers.setAmqpNotes(folder.resolve("amqp").toString()));
    } else {
      state = null;
      scratch = Files.createTempDirectory("touchline-");
    }

    int cores = Runtime.getRuntime().availableProcessors();
    int subtasks = job.live() ? Math.max(1, cores / CORES_PER_LIVE_SUBTASK) : cores;
    job.unlessGiven("parallelism", () -> flink.setParallelism(Math.min(MOST_SUBTASKS, subtasks)));
    flink.setFlinkMaster("[auto]");
    // Nothing in this JVM reads Beam's metrics, and they cost time at every element and bundle.
    job.unlessGiven("disableMetrics", () -> flink.setDisableMetrics(true));
    configuration = FlinkSettings.embedded(flink.getParallelism(), scratch.toString());
    // Only the steps that BundleTimer takes over note their activity.
    checkpointsWhenBusy =
        job.live()
            && !job.given().contains("checkpointingInterval")
            && flink.getFinishBundleBeforeCheckpointing();
    if (checkpointsWhenBusy) {
      flink.setCheckpointingInterval(BusyCheckpoints.IDLE_MILLIS);
    }
    if (state != null) {
      configuration.addAll(FlinkSettings.live());
      // Flink's two actor systems would each wake a hundred times a second. It has no option for
      // it.
      System.getProperties().putIfAbsent("pekko.scheduler.tick-duration", "50ms");
      job.unlessGiven(
          "numConcurrentCheckpoints",
          () -> {
            flink.setNumConcurrentCheckpoints(HELD_CHECKPOINTS);
            configuration.set(CheckpointingOptions.MAX_CONCURRENT_CHECKPOINTS, 1);
          });
      FlinkSettings.addRestore(configuration, flink);
    } else if (!Job.writesToAServer(job.options())) {
      configuration.addAll(FlinkSettings.largeBuffers());
    }
    if (flink.getFlinkConfDir() != null) {
      FlinkSettings.override(
          configuration, GlobalConfiguration.loadConfiguration(flink.getFlinkConfDir()));
    }
  }

  private static Set<String> resettable(Job job) {
    String streams = view(job.options(), EngineOptions.class).getResetSource();
    return streams == null ? Set.of() : Set.copyOf(List.of(streams.split(",", -1)));
  }

  private static Path stateDir(Job job) {
    String given =
        Objects.requireNonNullElse(
            view(job.options(), EngineOptions.class).getStateDir(), DEFAULT_STATE_DIR);
    if (URI_SCHEME.matcher(given).lookingAt()) {
      throw new IllegalArgumentException(
          "--stateDir=%s is a URI, which only a cluster takes; give a plain path on a local disk"
              .formatted(Secrets.hide(given)));
    }
    return Path.of(given);
  }

  @Override
  public End run(Pipeline pipeline) throws IOException {
    String stateId = null;
    if (state != null) {
      stateId = state().id();
      state.prepare(configuration);
    }
    try (EarlyCluster cluster = new EarlyCluster(configuration);
        checkpoints;
        FlinkContext unused =
            FlinkContext.embedded(cluster, configuration, stateId, client::complete).fusing()) {
      if (checkpointsWhenBusy) {
        var unusedToo =
            client.thenAccept(job -> checkpoints.start(() -> cluster.checkpoint(job.getJobID())));
      }
      pipeline.run().waitUntilFinish();
    } catch (RuntimeException e) {
      if (!stopping) {
        throw JobFailure.of(e);
      }
    }
    return stopping ? End.STOPPED : End.FINISHED;
  }

  @Override
  public void stop() {
    stopping = true;
    var unused = client.thenAccept(this::stop);
  }

  private void stop(JobClient job) {
    CompletableFuture<String> saved =
        state == null
            ? CompletableFuture.failedFuture(new IllegalStateException("A replay has no state"))
            : save(job, state.savepointFolder());
    var unused =
        saved
            .orTimeout(STOP_SECONDS, TimeUnit.SECONDS)
            .exceptionallyCompose(failure -> job.cancel().thenApply(none -> ""));
  }

  private CompletableFuture<String> save(JobClient job, String folder) {
    return checkpoints
        .stop()
        .thenCompose(none -> job.stopWithSavepoint(false, folder, SavepointFormatType.CANONICAL));
  }

  @Override
  public LiveState state() throws IOException {
    return Objects.requireNonNull(state)
        .state(configuration.get(StateRecoveryOptions.SAVEPOINT_PATH));
  }

  @Override
  public Optional<String> rejectedFolder() {
    return Optional.ofNullable(state).map(StateFolder::rejectedFolder);
  }

  @Override
  public Optional<Instant> latestCheckpoint() {
    return Optional.ofNullable(state).map(folder -> folder.latestTime().orElse(started));
  }

  @Override
  public void close() throws IOException {
    if (state != null) {
      state.close();
    }
    FileUtils.deleteDirectoryQuietly(scratch.toFile());
  }
}
