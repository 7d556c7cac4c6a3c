package io.touchline.ranking;

import java.io.Serializable;

/**
 * Groups the sliding windows, one ending on each day, into blocks. A block's windows are the bits
 * of an int, so one lookup finds all those that a user is new to.
 *
 * @param windowDays how many days a window holds
 * @param blockDays how many windows a block holds, at most 32
 */
public record WindowBlocks(int windowDays, int blockDays, int shards) implements Serializable {
  /** Long blocks, because a view near the end of one is shuffled to the next as well. */
  public static WindowBlocks replayed(int windowDays) {
    return new WindowBlocks(windowDays, Integer.SIZE, 256);
  }

  /** Short blocks and many shards, because a shard's state is dropped whole. */
  static WindowBlocks live(int windowDays) {
    return new WindowBlocks(windowDays, Math.min(windowDays, Integer.SIZE), 1024);
  }

  /** The start of the block that holds a day. Shards start on different days, to spread expiry. */
  public int firstDay(int day, int shard) {
    return day - Math.floorMod(day + shard, blockDays);
  }

  /** A bit for each window of a block that holds a day. */
  int windowsOf(int day, int firstDay) {
    int from = Math.max(day - firstDay, 0);
    int until = Math.min(day + windowDays - firstDay, blockDays);
    return (int) ((1L << until) - (1L << from));
  }
}
