package io.touchline.engines;

import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.JobListener;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * Gives Beam's runner, on this thread, a Flink environment of our making, as {@code flink run}
 * does. Beam itself takes Flink's configuration only from a file, and keeps the job's client to
 * itself.
 */
@SuppressWarnings(
    "deprecation") // Beam runs batch jobs on Flink's DataSet API, where they are faster.
final class FlinkContext implements AutoCloseable {
  FlinkContext(Configuration configuration, Consumer<JobClient> submitted) {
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
    Batch.install(configuration, listener);
    Streaming.install(configuration, listener);
  }

  @Override
  public void close() {
    Batch.remove();
    Streaming.remove();
  }

  private static final class Batch extends ExecutionEnvironment {
    static void install(Configuration configuration, JobListener listener) {
      initializeContextEnvironment(
          () -> {
            ExecutionEnvironment environment = new ExecutionEnvironment(configuration);
            environment.registerJobListener(listener);
            return environment;
          });
    }

    static void remove() {
      resetContextEnvironment();
    }
  }

  private static final class Streaming extends StreamExecutionEnvironment {
    static void install(Configuration configuration, JobListener listener) {
      initializeContextEnvironment(
          ignored -> {
            StreamExecutionEnvironment environment = new StreamExecutionEnvironment(configuration);
            environment.registerJobListener(listener);
            return environment;
          });
    }

    static void remove() {
      resetContextEnvironment();
    }
  }
}
