package io.touchline.pipelines.io.kafka;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds the partitions whose records do not move their time on, and the heartbeats that do so
 * instead. Either no record comes, or all are stamped before the time that it has reached, as by a
 * producer whose clock is slow.
 */
final class Silences {
  /** A reader that is further behind gets none: its partitions' times would drift apart. */
  private static final long MOST_BEHIND_MILLIS = 500;

  /** All that a partition had at some time lies before this offset. */
  private record End(long offset, long millis) {}

  /**
   * A partition's time: that of its last heartbeat, or of a newer record.
   *
   * @param next gives the next heartbeat, if records keep coming and its present end is never
   *     reached
   */
  private record Still(long millis, End next) {}

  private final Set<TopicPartition> silent = new HashSet<>();
  private final Map<Integer, Still> still = new HashMap<>();

  /** Takes over a partition's time from an earlier consumer. */
  void goOnFrom(int partition, long millis) {
    if (millis > 0) {
      still.put(partition, new Still(millis, new End(0, millis)));
    }
  }

  void read(TopicPartition partition, long newestMillis) {
    Still last = still.get(partition.partition());
    if (last == null || newestMillis > last.millis()) {
      still.put(partition.partition(), new Still(newestMillis, new End(0, newestMillis)));
      silent.remove(partition);
    }
  }

  /** Those of these partitions that have been silent since the call before. */
  Set<TopicPartition> among(Collection<TopicPartition> partitions) {
    Set<TopicPartition> found = Set.copyOf(silent);
    silent.addAll(partitions);
    return found;
  }

  /** The time of a silent partition's heartbeat, given where it ended at some time. */
  OptionalLong heartbeat(TopicPartition partition, long position, long end, long endMillis) {
    End now = new End(end, endMillis);
    Still last = still.get(partition.partition());
    End passed = position >= end || last == null ? now : last.next();
    if (last != null && passed.millis() < endMillis - MOST_BEHIND_MILLIS) {
      still.put(partition.partition(), new Still(last.millis(), now));
      return OptionalLong.empty();
    } else if (position < passed.offset()) {
      return OptionalLong.empty();
    }
    still.put(partition.partition(), new Still(passed.millis(), now));
    return OptionalLong.of(passed.millis());
  }
}
