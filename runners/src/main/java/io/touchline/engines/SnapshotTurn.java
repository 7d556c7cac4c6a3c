package io.touchline.engines;

import java.util.Comparator;
import java.util.List;
import org.apache.beam.runners.flink.translation.utils.CheckpointStats;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;

/**
 * Has a step with state wait its turn in each checkpoint. A step stands still while its RocksDB
 * writes to disk, and if some twenty do so at once, each stands for as long as all of them take.
 * The step that a search passes on its way to the stores therefore goes first, and alone.
 *
 * <p>Beam calls this after the step has passed the checkpoint on, so no wait adds to another.
 */
final class SnapshotTurn extends CheckpointStats {
  private static final String FIRST = "SearchHistory/Merge/";
  private static final long HEAD_START_MILLIS = 60;
  private static final long TURN_MILLIS = 20;

  private final long waitMillis;

  @SuppressWarnings("NullAway") // It reports no duration.
  SnapshotTurn(long waitMillis) {
    super(null);
    this.waitMillis = waitMillis;
  }

  /** It is 0 for all steps of a job without searches. */
  static long waitMillis(StreamNode step, StreamGraph job) {
    List<StreamNode> keyed =
        job.getStreamNodes().stream()
            .filter(one -> one.getStateKeySerializer() != null)
            .sorted(Comparator.comparingInt(StreamNode::getId))
            .toList();
    List<StreamNode> later =
        keyed.stream().filter(one -> !one.getOperatorName().startsWith(FIRST)).toList();
    return later.contains(step) && later.size() < keyed.size()
        ? HEAD_START_MILLIS + TURN_MILLIS * later.indexOf(step)
        : 0;
  }

  @Override
  public void snapshotStart(long checkpoint) {
    try {
      Thread.sleep(waitMillis);
    } catch (InterruptedException cancelled) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void reportCheckpointDuration(long checkpoint) {}
}
