package io.touchline.engines;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.Pipeline;

/** Runs one pipeline on one of Beam's runners. */
public interface Engine extends AutoCloseable {
  /** How a run ended, if it did not fail. */
  enum End {
    FINISHED,
    STOPPED,
    /** It goes on elsewhere. */
    DETACHED
  }

  /** Chooses the engine, and gives the runner's options the values that suit the job. */
  static Engine of(Job job) throws IOException {
    if (job.options().getRunner().equals(FlinkRunner.class)) {
      FlinkTuning.apply(job);
      if (job.options().as(FlinkPipelineOptions.class).getFlinkMaster().startsWith("[")) {
        return new EmbeddedFlink(job);
      }
    }
    return new PlainEngine(job);
  }

  /** Returns when the pipeline has ended or has been handed over. */
  End run(Pipeline pipeline) throws IOException;

  /** Asks a live run to end, from another thread, keeping all the state that it can. */
  void stop();

  /** Whether a live run's state is lost at its end unless {@code --stateDir} is given. */
  default boolean needsStateDir() {
    return false;
  }

  default Optional<Instant> latestCheckpoint() {
    return Optional.empty();
  }

  @Override
  default void close() throws IOException {}
}
