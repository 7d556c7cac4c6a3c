package io.touchline.pipelines.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.events.Resend;
import io.touchline.history.History;
import io.touchline.ranking.Scores;
import io.touchline.stores.redis.RankingKey;
import java.io.Serializable;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * A run's {@code --blocklist}. Everything is still counted, so that an entry that is taken off the
 * list comes back with its whole score; only what is written lacks it.
 *
 * @param byTitle the topics whose titles hold a blocked word, sorted
 * @param live whether the file is followed. A replay keeps the list that it began with.
 */
public record Blocking(
    FollowedFile<Blocklist> file, SortedSet<String> byTitle, boolean live, int historySize)
    implements Serializable {
  /** Takes the values of {@code --blocklist} and {@code --topicTitles}. */
  public static Blocking of(String path, @Nullable String titles, boolean live, int historySize) {
    FollowedFile<Blocklist> file = Blocklist.follow(path);
    SortedSet<String> byTitle = new TreeSet<>();
    if (titles != null) {
      TopicTitles.follow(titles)
          .first()
          .byId()
          .forEach(
              (id, title) -> {
                if (file.first().blocksText(title)) {
                  byTitle.add(id);
                }
              });
    }
    return new Blocking(file, byTitle, live, historySize);
  }

  /** Differs between runs that begin with other things blocked. It shows none of them. */
  public String digest() {
    String list = file.first().digest();
    return byTitle.isEmpty()
        ? list
        : UUID.nameUUIDFromBytes((list + byTitle).getBytes(UTF_8)).toString();
  }

  public boolean blocksTopic(String id) {
    return byTitle.contains(id) || now().blocksTopic(id);
  }

  public boolean blocksQuery(String query) {
    return now().blocksQuery(query);
  }

  private Blocklist now() {
    return live ? file.now() : file.first();
  }

  /** Fires once every worker has a changed list. */
  public Resend.Trigger changes() {
    return () -> (live ? file.everywhere() : file.first()).digest();
  }

  /** Tells the blocked members of one of Redis's rankings. */
  public Predicate<String> in(RankingKey ranking) {
    return ranking.city() == null ? this::blocksQuery : this::blocksTopic;
  }

  public PCollection<Scores> topics(PCollection<Scores> all) {
    return all.apply(
        "Blocklist/topics",
        FlatMapElements.into(TypeDescriptor.of(Scores.class))
            .via(some -> unlessEmpty(without(some, this::blocksTopic))));
  }

  public PCollection<Scores> hotSearches(PCollection<Scores> all) {
    return all.apply(
        "Blocklist/hotSearches",
        FlatMapElements.into(TypeDescriptor.of(Scores.class))
            .via(some -> unlessEmpty(without(some, this::blocksQuery))));
  }

  /** A week with no query left is passed on, since it must take the place of the one before. */
  public PCollection<Scores> week(PCollection<Scores> all) {
    return all.apply(
        "Blocklist/week",
        MapElements.into(TypeDescriptor.of(Scores.class))
            .via(some -> without(some, this::blocksQuery)));
  }

  /** Takes histories with spare entries, and gives them at their size. */
  public PCollection<History> histories(PCollection<History> all) {
    return all.apply(
        "Blocklist/histories", MapElements.into(TypeDescriptor.of(History.class)).via(this::shown));
  }

  private History shown(History all) {
    List<History.Entry> entries =
        all.entries().stream().filter(one -> !blocksQuery(one.query())).limit(historySize).toList();
    return new History(all.user(), entries, all.latestMillis(), all.version());
  }

  private static List<Scores> unlessEmpty(Scores some) {
    return some.names().isEmpty() ? List.of() : List.of(some);
  }

  private static Scores without(Scores all, Predicate<String> blocked) {
    int[] kept =
        IntStream.range(0, all.users().length)
            .filter(i -> !blocked.test(all.names().get(i)))
            .toArray();
    return new Scores(
        all.city(),
        all.day(),
        IntStream.of(kept).mapToObj(all.names()::get).toList(),
        IntStream.of(kept).mapToLong(i -> all.users()[i]).toArray());
  }
}
