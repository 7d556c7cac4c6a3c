package io.touchline.engines;

import io.touchline.pipelines.io.brokers.Activity;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.beam.runners.flink.translation.wrappers.streaming.DoFnOperator;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.io.network.api.writer.ResultPartitionWriter;
import org.apache.flink.runtime.metrics.TimerGauge;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.jspecify.annotations.Nullable;

/**
 * Ends the bundles of one Flink task together, and sends on their output, as soon as the task has
 * nothing more to read; a busy one does so after {@code --maxBundleTimeMills}. Beam itself gives
 * every step a timer, and Flink every shuffle a thread, that tick whether or not there is work.
 * That would be most of what an idle job does, and a record would wait for a tick at each.
 *
 * <p>Beam 2.70 has no option for this, so fields of its operator are set by reflection, which a
 * test holds. Nothing in a checkpoint depends on it. It is for the embedded Flink alone: a cluster
 * may run 1.20.0, which cannot say when a task falls idle.
 */
final class BundleTimer implements TimerGauge.StartStopListener {
  /** Flink makes all steps of a task on that task's own thread. */
  private static final ThreadLocal<@Nullable BundleTimer> OF_TASK = new ThreadLocal<>();

  private static final long NEVER_MILLIS = Duration.ofDays(1).toMillis();

  private final Environment task;
  private final MailboxExecutor mailbox;

  /** The steps whose bundles have begun, in that order. */
  private final Queue<DoFnOperator<?, ?, ?>> open = new ArrayDeque<>();

  private boolean timerIsSet;

  private BundleTimer(Environment task, MailboxExecutor mailbox) {
    this.task = task;
    this.mailbox = mailbox;
  }

  /** Takes over the bundles and the outputs of every {@code ParDo} in a job. */
  static void installIn(StreamGraph job) {
    for (StreamNode node : job.getStreamNodes()) {
      if (node.getOperatorFactory() instanceof SimpleOperatorFactory<?> factory
          && factory.getOperator().getClass() == DoFnOperator.class
          && (boolean) read(factory.getOperator(), "finishBundleBeforeCheckpointing")) {
        write(
            node,
            "operatorFactory",
            new TimedStep<>(
                factory.getOperator(),
                node.getStateKeySerializer() != null,
                SnapshotTurn.waitMillis(node, job)));
        node.getOutEdges()
            .forEach(
                edge -> edge.setBufferTimeout(ExecutionOptions.DISABLED_NETWORK_BUFFER_TIMEOUT));
      }
    }
  }

  private static BundleTimer of(StreamOperatorParameters<?> step) {
    BundleTimer timer = OF_TASK.get();
    if (timer == null) {
      timer = new BundleTimer(step.getContainingTask().getEnvironment(), step.getMailboxExecutor());
      timer
          .task
          .getMetricGroup()
          .getIOMetricGroup()
          .getIdleTimeMsPerSecond()
          .registerListener(timer);
      OF_TASK.set(timer);
    }
    return timer;
  }

  private void began(DoFnOperator<?, ?, ?> step, long bundleMillis) {
    open.add(step);
    if (!timerIsSet) {
      timerIsSet = true;
      ProcessingTimeService time = step.getProcessingTimeService();
      var unused =
          time.registerTimer(
              time.getCurrentProcessingTime() + bundleMillis,
              at -> {
                end();
                timerIsSet = false;
              });
    }
  }

  /** The task falls idle. Flink holds a lock here, so what may wait for a store is posted. */
  @Override
  public void markStart() {
    if (open.isEmpty()) {
      flush();
    } else {
      mailbox.execute(this::end, "end bundles");
    }
  }

  @Override
  public void markEnd() {}

  /** What a step gives at the end of its bundle can begin another's, which then ends too. */
  private void end() {
    while (!open.isEmpty()) {
      // All that this does is to end the bundle and pass the watermark on.
      open.remove().prepareSnapshotPreBarrier(0);
    }
    flush();
  }

  private void flush() {
    for (ResultPartitionWriter output : task.getAllWriters()) {
      output.flushAll();
    }
  }

  private static final class TimedStep<T> extends SimpleOperatorFactory<T> {
    private static final long serialVersionUID = 1;

    private final long bundleMillis;
    private final boolean keyed;
    private final long turnMillis;

    TimedStep(StreamOperator<T> step, boolean keyed, long turnMillis) {
      super(step);
      this.keyed = keyed;
      this.turnMillis = turnMillis;
      bundleMillis = (long) read(step, "maxBundleTimeMills");
      write(step, "maxBundleTimeMills", NEVER_MILLIS);
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is Flink's.
    public <S extends StreamOperator<T>> S createStreamOperator(
        StreamOperatorParameters<T> parameters) {
      BundleTimer timer = BundleTimer.of(parameters);
      var step = (DoFnOperator<?, ?, ?>) getOperator();
      write(step, "preBundleCallback", (Runnable) () -> began(step, timer));
      if (turnMillis > 0) {
        write(step, "checkpointStats", new SnapshotTurn(turnMillis));
      }
      Activity.note(); // What a restored step holds may wait for a checkpoint.
      return super.createStreamOperator(parameters);
    }

    /** A keyed step also begins a bundle for a timer that finds nothing to do. */
    private void began(DoFnOperator<?, ?, ?> step, BundleTimer timer) {
      if (!keyed) {
        Activity.note();
      }
      timer.began(step, bundleMillis);
    }
  }

  private static Object read(Object owner, String name) {
    try {
      return field(owner, name).get(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot read " + name + " in this version of Beam", e);
    }
  }

  private static void write(Object owner, String name, Object value) {
    try {
      field(owner, name).set(owner, value);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot set " + name + " in this version of Beam or Flink", e);
    }
  }

  private static Field field(Object owner, String name) throws NoSuchFieldException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
