package io.touchline.pipelines.lists;

import io.touchline.events.Resend;
import io.touchline.history.History;
import io.touchline.ranking.Scores;
import io.touchline.stores.redis.RankingKey;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * A run's {@code --blocklist}. Everything is still counted, so that an entry that is taken off the
 * list comes back with its whole score; only what is written lacks it.
 *
 * @param live whether the file is followed. A replay keeps the list that it began with.
 */
public record Blocking(FollowedFile<Blocklist> file, boolean live, int historySize)
    implements Serializable {
  public Blocklist now() {
    return live ? file.now() : file.first();
  }

  /** Fires once every worker has a changed list. */
  public Resend.Trigger changes() {
    return () -> (live ? file.everywhere() : file.first()).digest();
  }

  /** Tells the blocked members of one of Redis's rankings. */
  public Predicate<String> in(RankingKey ranking) {
    return ranking.city() == null ? now()::blocksQuery : now()::blocksTopic;
  }

  public PCollection<Scores> topics(PCollection<Scores> all) {
    return all.apply(
        "Blocklist/topics",
        FlatMapElements.into(TypeDescriptor.of(Scores.class))
            .via(some -> without(some, now()::blocksTopic)));
  }

  public PCollection<Scores> queries(String step, PCollection<Scores> all) {
    return all.apply(
        "Blocklist/" + step,
        FlatMapElements.into(TypeDescriptor.of(Scores.class))
            .via(some -> without(some, now()::blocksQuery)));
  }

  /** Takes histories with spare entries, and gives them at their size. */
  public PCollection<History> histories(PCollection<History> all) {
    return all.apply(
        "Blocklist/histories", MapElements.into(TypeDescriptor.of(History.class)).via(this::shown));
  }

  private History shown(History all) {
    Blocklist blocked = now();
    List<History.Entry> entries =
        all.entries().stream()
            .filter(one -> !blocked.blocksQuery(one.query()))
            .limit(historySize)
            .toList();
    return new History(all.user(), entries, all.latestMillis(), all.version());
  }

  private static List<Scores> without(Scores all, Predicate<String> blocked) {
    int[] kept =
        IntStream.range(0, all.users().length)
            .filter(i -> !blocked.test(all.names().get(i)))
            .toArray();
    return kept.length == 0
        ? List.of()
        : List.of(
            new Scores(
                all.city(),
                all.day(),
                IntStream.of(kept).mapToObj(all.names()::get).toList(),
                IntStream.of(kept).mapToLong(i -> all.users()[i]).toArray()));
  }
}
