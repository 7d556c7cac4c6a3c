package io.touchline.ranking;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.OwnTime;
import io.touchline.schemas.RecordSchema;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * The distinct users of some of one city's topics, or of some queries, in the window that ends on
 * one day. A score is absolute and only grows: of two for the same name, the greater is the newer.
 *
 * @param city the city of the topics; empty for queries
 * @param names topic ids or queries, in no order
 * @param users the score of each name
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record Scores(String city, LocalDate day, List<String> names, long[] users)
    implements OwnTime {
  /** The scores that reach a number; no element if none does. */
  public List<Scores> atLeast(int least) {
    Scores kept = only(least);
    return kept.names.isEmpty() ? List.of() : List.of(kept);
  }

  /** The scores that reach a number, which may be none. */
  @Internal
  public Scores only(int least) {
    int[] kept = IntStream.range(0, users.length).filter(i -> users[i] >= least).toArray();
    List<String> keptNames = IntStream.of(kept).mapToObj(names::get).toList();
    long[] keptUsers = IntStream.of(kept).mapToLong(i -> users[i]).toArray();
    return new Scores(city, day, keptNames, keptUsers);
  }

  /** The greatest score of each name in some parts, at least one, of the same city and day. */
  public static Scores merged(Iterable<Scores> parts) {
    Map<String, Long> highest = new LinkedHashMap<>();
    Scores any = null;
    for (Scores part : parts) {
      any = part;
      for (int i = 0; i < part.users.length; i++) {
        highest.merge(part.names.get(i), part.users[i], Math::max);
      }
    }
    long[] users = highest.values().stream().mapToLong(Long::longValue).toArray();
    return new Scores(
        Objects.requireNonNull(any).city, any.day, List.copyOf(highest.keySet()), users);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Scores that
        && city.equals(that.city)
        && day.equals(that.day)
        && names.equals(that.names)
        && Arrays.equals(users, that.users);
  }

  @Override
  public int hashCode() {
    return Objects.hash(city, day, names, Arrays.hashCode(users));
  }

  @Override
  public long ownTimeMillis() {
    return OwnTime.of(day);
  }

  @Override
  public String toString() {
    List<String> scores =
        IntStream.range(0, users.length).mapToObj(i -> names.get(i) + "=" + users[i]).toList();
    return "Scores[city=%s, day=%s, users=%s]".formatted(city, day, scores);
  }
}
