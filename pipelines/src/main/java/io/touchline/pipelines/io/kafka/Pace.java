package io.touchline.pipelines.io.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** How often a live consumer asks its brokers, and for which partitions. */
final class Pace {
  private static final Duration HEARTBEAT = Duration.ofMillis(100);

  /** Each heartbeat wakes every step of the job, so they are fewer once all is quiet. */
  private static final Duration QUIET_HEARTBEAT = Duration.ofMillis(400);

  private static final Duration QUIET_AFTER = Duration.ofSeconds(5);

  /** In a backlog, frames that are read ahead of the slowest partition would only wait in state. */
  private static final long MOST_AHEAD_MILLIS = 30_000;

  private final Consumer<?, ?> consumer;
  private final boolean frames;

  /** A fetch for every few records would cost more than all the work on them. */
  private final Duration rest;

  private long recordNanos = System.nanoTime();

  Pace(Consumer<?, ?> consumer, boolean frames) {
    this.consumer = consumer;
    this.frames = frames;
    this.rest = Duration.ofMillis(frames ? 50 : 10);
  }

  void gotRecords() {
    recordNanos = System.nanoTime();
  }

  /** The time between two looks at the partitions that are silent. */
  Duration heartbeat() {
    return System.nanoTime() - recordNanos < QUIET_AFTER.toNanos() ? HEARTBEAT : QUIET_HEARTBEAT;
  }

  /**
   * Comes before each fetch. It rests if all has been read, and otherwise pauses the partitions of
   * frames that are far ahead.
   *
   * @param readUpTo by partition number, the time up to which its records have been read
   */
  void keep(Map<Integer, Long> readUpTo) {
    List<TopicPartition> behind =
        consumer.assignment().stream()
            .filter(each -> consumer.currentLag(each).orElse(0) > 0)
            .toList();
    if (behind.isEmpty()) {
      LockSupport.parkNanos(recordNanos + rest.toNanos() - System.nanoTime());
    }
    if (frames) {
      long slowest =
          behind.stream().mapToLong(each -> millis(each, readUpTo)).min().orElse(Long.MAX_VALUE);
      consumer.resume(consumer.paused());
      consumer.pause(
          consumer.assignment().stream()
              .filter(each -> millis(each, readUpTo) - MOST_AHEAD_MILLIS > slowest)
              .toList());
    }
  }

  private static long millis(TopicPartition partition, Map<Integer, Long> readUpTo) {
    return Math.max(0, readUpTo.getOrDefault(partition.partition(), 0L));
  }
}
