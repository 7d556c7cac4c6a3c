package io.touchline.engines;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.deployment.executors.LocalExecutor;
import org.apache.flink.client.deployment.executors.LocalExecutorFactory;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.core.execution.PipelineExecutorServiceLoader;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.function.ThrowingRunnable;

/**
 * Flink's cluster in this JVM, for one job. It starts on another thread while Beam translates the
 * pipeline; Flink would start it only after that.
 */
final class EarlyCluster implements PipelineExecutorServiceLoader, AutoCloseable {
  private final Starting cluster;

  private static final class Starting extends MiniCluster {
    final CompletableFuture<Void> started;

    Starting(MiniClusterConfiguration settings) {
      super(settings);
      started =
          CompletableFuture.runAsync(
              ThrowingRunnable.unchecked(super::start),
              task -> new Thread(task, "cluster").start());
    }

    @Override
    public void start() {
      started.join();
    }
  }

  EarlyCluster(Configuration configuration) {
    cluster =
        new Starting(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(new Configuration(configuration))
                .setNumTaskManagers(
                    configuration.get(TaskManagerOptions.MINI_CLUSTER_NUM_TASK_MANAGERS))
                .setNumSlotsPerTaskManager(configuration.get(TaskManagerOptions.NUM_TASK_SLOTS))
                .build());
  }

  CompletableFuture<Long> checkpoint(JobID job) {
    return cluster.triggerCheckpoint(job, CheckpointType.CONFIGURED);
  }

  /** Flink does this when the job ends, but there may have been no job. */
  @Override
  public void close() {
    cluster.started.exceptionally(reportedByStart -> null).join();
    var unused = cluster.closeAsync();
  }

  @Override
  public PipelineExecutorFactory getExecutorFactory(Configuration unused) {
    return new LocalExecutorFactory() {
      @Override
      public PipelineExecutor getExecutor(Configuration job) {
        return LocalExecutor.createWithFactory(job, settings -> cluster);
      }
    };
  }

  @Override
  public Stream<String> getExecutorNames() {
    return Stream.of(LocalExecutor.NAME);
  }
}
