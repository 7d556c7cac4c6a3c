package io.touchline.engines;

import io.touchline.pipelines.io.brokers.Activity;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Asks for a checkpoint at each tick at which there is {@link Activity} that none covers. Flink's
 * own can then be rare; at the usual interval they would be half of what an idle job does.
 */
final class BusyCheckpoints implements AutoCloseable {
  /** Flink's own interval. It bounds the wait of anything that is not noted as activity. */
  static final long IDLE_MILLIS = 30_000;

  private final LongSupplier activity;
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "checkpoints"));
  private CompletableFuture<?> last = CompletableFuture.completedFuture(null);
  private volatile long covered = -1;

  BusyCheckpoints(LongSupplier activity) {
    this.activity = activity;
  }

  synchronized void start(Supplier<CompletableFuture<?>> checkpoint) {
    if (!clock.isShutdown()) {
      long every = FlinkTuning.CHECKPOINT_MILLIS;
      var unused =
          clock.scheduleWithFixedDelay(() -> tick(checkpoint), every, every, TimeUnit.MILLISECONDS);
    }
  }

  /** One that fails, as while the job starts or goes back, is asked for again at the next tick. */
  synchronized void tick(Supplier<CompletableFuture<?>> checkpoint) {
    long now = activity.getAsLong();
    if (now != covered && last.isDone() && !clock.isShutdown()) {
      last = checkpoint.get().thenRun(() -> covered = now).exceptionally(failed -> null);
    }
  }

  /** Completes when none is under way. No checkpoint may follow a job's last savepoint. */
  synchronized CompletableFuture<?> stop() {
    clock.shutdown();
    return last;
  }

  @Override
  public void close() {
    var unused = stop();
  }
}
