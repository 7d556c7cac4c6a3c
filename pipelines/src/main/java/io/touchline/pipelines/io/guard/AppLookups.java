package io.touchline.pipelines.io.guard;

import io.touchline.counts.DayCount;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.ranking.DedupUv;
import io.touchline.ranking.Scores;
import io.touchline.stores.catalog.Holdings;
import io.touchline.stores.read.Privacy;
import io.touchline.stores.redis.RedisHoldings;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Finds the stored scores and counts that were made from events which a replay lacks. A figure
 * shows that if it is higher than the replay's, or if the input lacks one of its {@link Witnesses}.
 */
public final class AppLookups {
  private static final int PLACES_COMPARED = 10_000;

  private AppLookups() {}

  public static <H extends Holdings> void topTopics(Lookups<H> lookups, int uvDays) {
    Witnesses witnesses = Witnesses.in(lookups.stored());
    lookups
        .figures()
        .views()
        .ifPresent(
            views ->
                lookups.add(
                    "topTopics",
                    byRanking(lookups.name() + "/topTopics", views.scores()),
                    (store, parts) ->
                        topTopics(store, Scores.merged(parts.getValue()), witnesses, uvDays)));
  }

  /**
   * Only the queries that the replay has scores of, since the others stay right. One that is not
   * stored may have had users all the same, too few to be shown.
   */
  public static void hotSearches(Lookups<RedisHoldings> lookups, Figures.OfSearches searches) {
    Witnesses witnesses = Witnesses.in(lookups.stored());
    boolean allStored = lookups.stored().get(Privacy.MIN_USERS).orElse("1").equals("1");
    lookups.add(
        "hotSearches",
        byRanking(lookups.name() + "/hotSearches", searches.scores()),
        (store, parts) -> {
          Scores all = Scores.merged(parts.getValue());
          Map<String, Long> stored = store.hotSearches(all.day());
          return byName(all).entrySet().stream()
              .filter(own -> !allStored || stored.containsKey(own.getKey()))
              .flatMap(
                  own ->
                      stored.getOrDefault(own.getKey(), 0L) > own.getValue()
                          ? higher(StreamName.SEARCHES, all.day())
                          : witnesses.neededFor(StreamName.SEARCHES, own.getKey(), all.day(), 1));
        });
  }

  public static <H extends Holdings> void counts(Lookups<H> lookups) {
    Witnesses witnesses = Witnesses.in(lookups.stored());
    lookups
        .figures()
        .calls()
        .ifPresent(
            calls ->
                lookups.add(
                    "counts", calls.totals(), (store, total) -> count(store, total, witnesses)));
  }

  private static Stream<Finding> count(Holdings store, DayCount own, Witnesses witnesses) {
    OptionalLong stored = store.dayCount(own.counter(), own.day());
    if (stored.isEmpty()) {
      return Stream.of();
    }
    return stored.getAsLong() > own.count()
        ? higher(StreamName.CALLS, own.day())
        : witnesses.neededFor(StreamName.CALLS, own.counter(), own.day(), 1);
  }

  private static Stream<Finding> topTopics(
      Holdings store, Scores all, Witnesses witnesses, int uvDays) {
    LocalDate day = all.day();
    Map<String, Long> own = byName(all);
    Map<String, Long> stored = store.topTopics(all.city(), day, PLACES_COMPARED);
    if (stored.entrySet().stream()
        .anyMatch(one -> one.getValue() > own.getOrDefault(one.getKey(), 0L))) {
      return higher(StreamName.VIEWS, day);
    }
    List<Finding> findings = new ArrayList<>(List.of(Finding.has(window(all.city(), day))));
    // A first ranking over all cities must also have the views of those that are stored already.
    if (!stored.isEmpty() || all.city().equals(DedupUv.ALL_CITIES)) {
      witnesses.neededFor(StreamName.VIEWS, all.city(), day, uvDays).forEach(findings::add);
      // A live run and format 1 leave no witness. But stored windows that go on past the replay's
      // come of views that it lacks. These are in its windows too, unless they are of the one day
      // that the next window has and this has not.
      for (int step : uvDays == 1 ? new int[0] : new int[] {-1, 1}) {
        long outside = day.toEpochDay() + (step < 0 ? -uvDays : 1);
        if (witnesses.of(StreamName.VIEWS).noneMatch(one -> one.day() == outside)
            && !store.topTopics(all.city(), day.plusDays(step), 1).isEmpty()) {
          String objection = Finding.lacking(StreamName.VIEWS, day);
          findings.add(new Finding(window(all.city(), day.plusDays(step)), objection));
        }
      }
    }
    return findings.stream();
  }

  private static String window(String city, LocalDate day) {
    return "window " + day + " " + city;
  }

  private static Stream<Finding> higher(StreamName stream, LocalDate day) {
    return Stream.of(Finding.certain(Finding.lacking(stream, day)));
  }

  private static Map<String, Long> byName(Scores scores) {
    return IntStream.range(0, scores.users().length)
        .boxed()
        .collect(Collectors.toMap(scores.names()::get, i -> scores.users()[i]));
  }

  private static PCollection<KV<String, Iterable<Scores>>> byRanking(
      String step, PCollection<Scores> scores) {
    return scores
        .apply(step + "/key", WithKeys.of((Scores some) -> window(some.city(), some.day())))
        .setCoder(KvCoder.of(StringUtf8Coder.of(), scores.getCoder()))
        .apply(step + "/group", GroupByKey.create());
  }
}
