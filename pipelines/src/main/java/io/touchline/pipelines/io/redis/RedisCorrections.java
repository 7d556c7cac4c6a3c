package io.touchline.pipelines.io.redis;

import io.touchline.history.History;
import io.touchline.history.SearchLog;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Rows;
import io.touchline.pipelines.graph.Scope;
import io.touchline.pipelines.io.replace.Days;
import io.touchline.pipelines.io.replace.Written;
import io.touchline.pipelines.io.writing.WriteSteps;
import io.touchline.ranking.Scores;
import io.touchline.ranking.SearchWeek;
import io.touchline.stores.redis.RankingKey;
import io.touchline.stores.redis.RedisEraser;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.stores.rows.Layout;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.SerializableBiConsumer;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * {@code --replace} in Redis. Each figure takes the place of the stored one in one step, and only
 * then are those removed that the replay does not have.
 */
record RedisCorrections(WriteSteps<RedisWriter> steps) {
  void addAppFigures() {
    Figures figures = steps.figures();
    ZoneId zone = figures.run().zone();
    figures
        .views()
        .ifPresent(
            views ->
                rankings(
                    "topTopics",
                    StreamName.VIEWS,
                    RankingWrites.TOP_TOPICS,
                    views.scores(),
                    RedisEraser::topTopics));
    figures
        .searches()
        .ifPresent(
            searches -> {
              rankings(
                  "hotSearches",
                  StreamName.SEARCHES,
                  RankingWrites.HOT_SEARCHES,
                  searches.scores(),
                  RedisEraser::hotSearches);
              removeIgnoredUsers();
              Scope season = figures.run().season();
              suggestions(searches.week().orElseThrow(), season != null);
              if (season != null) {
                seasonHistories(searches.histories(), season);
                return;
              }
              steps.correct(
                  "histories",
                  StreamName.SEARCHES,
                  searches.histories(),
                  (writer, history, days) -> correctHistory(writer, history, days, zone));
            });
    figures
        .calls()
        .ifPresent(
            calls ->
                daily(
                    "counts",
                    StreamName.CALLS,
                    calls.totals(),
                    total -> new Written(total.day(), total.counter()),
                    (writer, total) ->
                        writer.correctCount(total.counter(), total.day(), total.count()),
                    RedisEraser::counts));
  }

  /** Lowers or removes, once the seconds are written, the live states that stood against them. */
  <T> void addLiveStates(Rows<T> seconds, PCollection<Void> written) {
    Layout<T> layout = seconds.layout();
    ZoneId zone = steps.figures().run().zone();
    PCollection<Written> lastOfBlocks =
        seconds
            .values()
            .apply(
                "liveStates/last",
                FlatMapElements.into(TypeDescriptor.of(Written.class))
                    .via(
                        (T block) ->
                            layout.versioned(block, zone).stream()
                                .reduce((earlier, later) -> later)
                                .stream()
                                .map(
                                    last ->
                                        new Written(
                                            Days.clubDayOf(last.row(), zone),
                                            RedisEraser.liveState(last)))
                                .toList()));
    steps.removeOthers(
        "liveStates/remove",
        StreamName.FRAMES,
        List.of(written),
        List.of(lastOfBlocks),
        (writer, own, days) -> {
          List<String> states =
              own.stream().map(Written::id).filter(state -> !state.isEmpty()).toList();
          days.forClubDays(zone, (from, until) -> writer.eraser().liveStates(from, until, states));
        });
  }

  /** They have no history in the input, so nothing would take the place of their stored one. */
  private void removeIgnoredUsers() {
    if (steps.figures().run().byOption().get("ignoreUsers") instanceof List<?> keys
        && !keys.isEmpty()) {
      List<String> users = keys.stream().map(String::valueOf).toList();
      steps.removeOthers(
          "histories/ignored",
          StreamName.SEARCHES,
          List.of(),
          List.of(),
          (writer, none, days) -> writer.eraser().histories(users));
    }
  }

  /**
   * A season knows whose histories it has whole, and the store which users it has of the season.
   */
  private void seasonHistories(PCollection<History> all, Scope season) {
    PCollection<History> histories =
        all.apply("histories/renewed", Filter.by((History one) -> season.hasUser(one.user())));
    PCollection<Void> written =
        steps.add(
            "histories",
            histories,
            (writer, one) ->
                writer.seasonHistory(one.user(), RedisSink.stored(one, season.zone())));
    LocalDate anyDay =
        season.renewed(StreamName.SEARCHES).stream().findAny().orElse(LocalDate.EPOCH);
    steps.removeOthers(
        "histories/remove",
        StreamName.SEARCHES,
        List.of(written),
        List.of(
            histories.apply(
                "histories/names",
                MapElements.into(TypeDescriptor.of(Written.class))
                    .via(one -> new Written(anyDay, one.user())))),
        (writer, own, days) ->
            writer
                .eraser()
                .seasonHistories(
                    user -> season.hasUser(user) && !own.contains(new Written(anyDay, user))));
  }

  /**
   * A season always has its last week whole. Any other replay writes its week only if it covers all
   * the days, and otherwise removes a stored week that ends on a day which it corrects.
   */
  private void suggestions(PCollection<Scores> week, boolean season) {
    // The step must run even if the input has no search.
    Scores none = new Scores(SearchWeek.CITY, LocalDate.EPOCH, List.of(), new long[0]);
    steps.correct(
        "suggestions",
        StreamName.SEARCHES,
        PCollectionList.of(week)
            .and(week.getPipeline().apply("suggestions/start", Create.of(none)))
            .apply("suggestions/parts", Flatten.pCollections())
            .apply("suggestions/oneKey", WithKeys.of(0))
            .apply("suggestions/group", GroupByKey.create()),
        (writer, gathered, days) -> {
          List<Scores> parts = new ArrayList<>();
          for (Scores part : gathered.getValue()) {
            LocalDate first = part.day().minusDays(SearchWeek.DAYS - 1L);
            if (!part.day().equals(LocalDate.EPOCH)
                && (season
                    || days.spanOf(part.day()).filter(all -> all.contains(first)).isPresent())) {
              parts.add(part);
            }
          }
          boolean stale = season || writer.suggestionsDay().filter(days::contains).isPresent();
          if (!parts.isEmpty()) {
            Scores all = Scores.merged(parts);
            RankingKey key = RankingWrites.SUGGESTIONS.keyOf(all.city(), all.day());
            if (stale) {
              writer.correctRanking(key, all.names(), all.users());
            } else {
              writer.ranking(key, all.names(), all.users());
            }
          } else if (stale) {
            writer.eraser().suggestions();
          }
        });
  }

  private void rankings(
      String step,
      StreamName stream,
      RankingWrites kind,
      PCollection<Scores> scores,
      SerializableBiConsumer<RedisEraser, RedisEraser.Stale> erase) {
    PCollection<Scores> whole =
        kind.byRanking(scores)
            .apply(step + "/group", GroupByKey.create())
            .apply(
                step + "/merge",
                MapElements.into(TypeDescriptor.of(Scores.class))
                    .via(parts -> Scores.merged(parts.getValue())));
    daily(
        step,
        stream,
        whole,
        all -> new Written(all.day(), all.city()),
        (writer, all) ->
            writer.correctRanking(kind.keyOf(all.city(), all.day()), all.names(), all.users()),
        erase);
  }

  /** For figures that have a key for each id and day. */
  private <T> void daily(
      String step,
      StreamName stream,
      PCollection<T> values,
      SerializableFunction<T, Written> name,
      SerializableBiConsumer<RedisWriter, T> write,
      SerializableBiConsumer<RedisEraser, RedisEraser.Stale> erase) {
    PCollection<Void> written =
        steps.correct(
            step,
            stream,
            values,
            (writer, value, days) -> {
              if (days.contains(name.apply(value).day())) {
                write.accept(writer, value);
              }
            });
    steps.removeOthers(
        step + "/remove",
        stream,
        List.of(written),
        List.of(
            values.apply(
                step + "/names", MapElements.into(TypeDescriptor.of(Written.class)).via(name))),
        (writer, own, days) ->
            erase.accept(
                writer.eraser(),
                (id, day) -> days.contains(day) && !own.contains(new Written(day, id))));
  }

  /**
   * A history is written only if all the days that it draws on are covered. It then replaces any
   * stored history that ends within the covered days.
   */
  private static void correctHistory(RedisWriter writer, History history, Days days, ZoneId zone) {
    Instant latest = Instant.ofEpochMilli(history.latestMillis());
    LocalDate earliest = LocalDate.ofInstant(latest.minusMillis(SearchLog.REACH_MILLIS), zone);
    days.spanOf(LocalDate.ofInstant(latest, zone))
        .filter(span -> span.contains(earliest))
        .map(span -> span.last().plusDays(1).atStartOfDay(zone).toInstant().toEpochMilli())
        .ifPresent(
            end -> writer.correctHistory(history.user(), RedisSink.stored(history, zone), end));
  }
}
