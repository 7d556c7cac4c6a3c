package io.touchline.stores.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/**
 * Queries in the order of their keys, so that those with one prefix stand together, under a tree
 * that knows the best query of each range. A suggestion then takes a few dozen steps, however many
 * queries match. It never changes.
 */
final class SuggestionIndex {
  private record Entry(String key, String query, long users) {}

  /** The queries from one place up to, not including, another, and the place of their best. */
  private record Range(int from, int until, int best) {}

  private final String[] keys;
  private final String[] queries;
  private final long[] users;

  /** The best place under each node. Node n has 2n and 2n + 1, and the places are the leaves. */
  private final int[] tree;

  /**
   * @param source gives each query with its users; of several numbers the greatest counts
   */
  SuggestionIndex(Consumer<ObjLongConsumer<String>> source) {
    List<Entry> all = new ArrayList<>();
    source.accept((query, count) -> all.add(new Entry(QueryKey.of(query), query, count)));
    all.sort(Comparator.comparing(Entry::key).thenComparingLong(one -> -one.users));
    List<Entry> distinct = new ArrayList<>(all.size());
    for (Entry one : all) {
      if (distinct.isEmpty() || !distinct.get(distinct.size() - 1).key.equals(one.key)) {
        distinct.add(one);
      }
    }
    keys = distinct.stream().map(Entry::key).toArray(String[]::new);
    queries = distinct.stream().map(Entry::query).toArray(String[]::new);
    users = distinct.stream().mapToLong(Entry::users).toArray();
    tree = new int[2 * keys.length];
    for (int node = tree.length - 1; node > 0; node--) {
      tree[node] =
          node >= keys.length ? node - keys.length : better(tree[2 * node], tree[2 * node + 1]);
    }
  }

  /** The most searched first, each found only when the stream asks for it. */
  Stream<String> matching(QueryPrefix prefix, int minUsers) {
    int from = firstPlace(0, place -> keys[place].compareTo(prefix.key()) >= 0);
    int until = firstPlace(from, place -> !keys[place].startsWith(prefix.key()));
    Queue<Range> left = new PriorityQueue<>((one, other) -> compare(other.best, one.best));
    offer(left, from, until);
    return Stream.iterate(
            left.poll(),
            range -> range != null && users[range.best] >= minUsers,
            range -> {
              offer(left, range.from, range.best);
              offer(left, range.best + 1, range.until);
              return left.poll();
            })
        .map(range -> queries[range.best]);
  }

  private void offer(Queue<Range> ranges, int from, int until) {
    if (from == until) {
      return;
    }
    int best = from;
    for (int low = from + keys.length, high = until + keys.length;
        low < high;
        low /= 2, high /= 2) {
      best = low % 2 == 1 ? better(best, tree[low++]) : best;
      best = high % 2 == 1 ? better(best, tree[--high]) : best;
    }
    ranges.add(new Range(from, until, best));
  }

  /** The first place that passes a test which all later ones pass too. */
  private int firstPlace(int from, IntPredicate test) {
    int low = from;
    for (int high = keys.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private int better(int one, int other) {
    return compare(one, other) >= 0 ? one : other;
  }

  /** Ties go to the greater UTF-8 bytes, as in every ranking. */
  private int compare(int one, int other) {
    return users[one] != users[other]
        ? Long.compare(users[one], users[other])
        : Arrays.compareUnsigned(queries[one].getBytes(UTF_8), queries[other].getBytes(UTF_8));
  }
}
