package io.touchline.ranking;

import java.util.Arrays;

/**
 * For each user of each topic, a bit for every window that has counted them. An entry is two
 * adjacent longs, so finding one misses the processor's cache once at most.
 */
final class Visits {
  private static final int LEAST = 64;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Open addressing. An entry is the user, and then the topic above the windows; or two zeros. */
  private long[] entries = new long[2 * LEAST];

  private int size;

  /** Written so that the reads in {@link #fetch} are not optimised away. */
  @SuppressWarnings("UnusedVariable")
  private long fetched;

  /** Draws entries into the cache. Here the misses overlap, which in {@link #add} they cannot. */
  void fetch(int[] topics, long[] users, int count) {
    long any = 0;
    for (int i = 0; i < count; i++) {
      any |= entries[placeOf(topics[i], users[i])];
    }
    fetched = any;
  }

  /** Counts a user in some windows, at least one, and gives those that had not yet. */
  int add(int topic, long user, int windows) {
    long[] all = entries;
    int at = placeOf(topic, user);
    while (all[at + 1] != 0 && (all[at] != user || (int) (all[at + 1] >>> 32) != topic)) {
      at = (at + 2) & (all.length - 1);
    }
    int known = (int) all[at + 1];
    all[at] = user;
    all[at + 1] = (long) topic << 32 | Integer.toUnsignedLong(known | windows);
    if (known == 0 && ++size > all.length / 3) {
      grow();
    }
    return windows & ~known;
  }

  /** Forgets all, and keeps room for about as many again. */
  void clear() {
    if (size < entries.length / 32 && entries.length > 2 * LEAST) {
      entries = new long[entries.length / 2];
    } else {
      Arrays.fill(entries, 0);
    }
    size = 0;
  }

  private int placeOf(int topic, long user) {
    long mixed = user * GOLDEN_RATIO;
    int hash = (int) (((mixed ^ (mixed >>> 32) ^ topic) * GOLDEN_RATIO) >>> 32);
    return (hash >>> Integer.numberOfLeadingZeros(entries.length - 1)) & ~1;
  }

  private void grow() {
    long[] old = entries;
    entries = new long[2 * old.length];
    size = 0;
    for (int at = 0; at < old.length; at += 2) {
      if (old[at + 1] != 0) {
        add((int) (old[at + 1] >>> 32), old[at], (int) old[at + 1]);
      }
    }
  }
}
