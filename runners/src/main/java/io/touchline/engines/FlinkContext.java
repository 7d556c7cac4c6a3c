package io.touchline.engines;

import io.touchline.fusion.FusingEnvironment;
import io.touchline.state.StateFormat;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.JobListener;
import org.apache.flink.core.execution.PipelineExecutorServiceLoader;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/**
 * Gives Beam's runner, on this thread, a Flink environment of our making, as {@code flink run}
 * does. Beam itself takes Flink's configuration only from a file, and keeps the job's client to
 * itself.
 */
@SuppressWarnings(
    "deprecation") // Beam runs batch jobs on Flink's DataSet API, where they are faster.
final class FlinkContext implements AutoCloseable {
  /**
   * @param stateId null for a replay
   */
  FlinkContext(
      Configuration configuration, @Nullable String stateId, Consumer<JobClient> submitted) {
    this(
        new ExecutionEnvironment(configuration),
        new StreamExecutionEnvironment(configuration),
        stateId,
        submitted);
  }

  /**
   * For the Flink in this JVM. Its live jobs get a {@link BundleTimer}, and the configuration's
   * limit on concurrent checkpoints in place of Beam's.
   */
  static FlinkContext embedded(
      PipelineExecutorServiceLoader executors,
      Configuration configuration,
      @Nullable String stateId,
      Consumer<JobClient> submitted) {
    return new FlinkContext(
        new ExecutionEnvironment(executors, configuration, null),
        streaming(executors, configuration),
        stateId,
        submitted);
  }

  private static StreamExecutionEnvironment streaming(
      PipelineExecutorServiceLoader executors, Configuration settings) {
    return new StreamExecutionEnvironment(executors, settings, null) {
      @Override
      public StreamGraph getStreamGraph() {
        settings
            .getOptional(CheckpointingOptions.MAX_CONCURRENT_CHECKPOINTS)
            .ifPresent(getCheckpointConfig()::setMaxConcurrentCheckpoints);
        StreamGraph job = super.getStreamGraph();
        BundleTimer.installIn(job);
        return job;
      }
    };
  }

  private FlinkContext(
      ExecutionEnvironment batch,
      StreamExecutionEnvironment streaming,
      @Nullable String stateId,
      Consumer<JobClient> submitted) {
    if (stateId != null) {
      StateFormat.mark(streaming, stateId);
    }
    JobListener listener =
        new JobListener() {
          @Override
          public void onJobSubmitted(@Nullable JobClient client, @Nullable Throwable failure) {
            if (client != null) {
              submitted.accept(client);
            }
          }

          @Override
          public void onJobExecuted(
              @Nullable JobExecutionResult result, @Nullable Throwable failure) {}
        };
    batch.registerJobListener(listener);
    streaming.registerJobListener(listener);
    Batch.install(batch);
    Streaming.install(streaming);
  }

  /** A copy of what {@code flink run} has read from its file and its arguments. */
  static Configuration ofFlinkRun() {
    return new Configuration(ExecutionEnvironment.getExecutionEnvironment().getConfiguration());
  }

  /** Passes on the environments of {@code flink run}, the streaming one with more settings. */
  static FlinkContext withinFlinkRun(
      Configuration more, @Nullable String stateId, Consumer<JobClient> submitted) {
    ExecutionEnvironment batch = ExecutionEnvironment.getExecutionEnvironment();
    StreamExecutionEnvironment streaming = StreamExecutionEnvironment.getExecutionEnvironment(more);
    return new FlinkContext(batch, streaming, stateId, submitted);
  }

  /** Has the steps of a batch job fused. */
  FlinkContext fusing() {
    Batch.install(new FusingEnvironment(ExecutionEnvironment.getExecutionEnvironment()));
    return this;
  }

  @Override
  public void close() {
    Batch.remove();
    Streaming.remove();
  }

  private static final class Batch extends ExecutionEnvironment {
    static void install(ExecutionEnvironment environment) {
      initializeContextEnvironment(() -> environment);
    }

    static void remove() {
      resetContextEnvironment();
    }
  }

  private static final class Streaming extends StreamExecutionEnvironment {
    static void install(StreamExecutionEnvironment environment) {
      initializeContextEnvironment(ignored -> environment);
    }

    static void remove() {
      resetContextEnvironment();
    }
  }
}
