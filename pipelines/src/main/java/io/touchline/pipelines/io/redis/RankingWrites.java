package io.touchline.pipelines.io.redis;

import io.touchline.events.MaxAge;
import io.touchline.pipelines.io.writing.WriteSteps;
import io.touchline.ranking.Scores;
import io.touchline.ranking.SearchWeek;
import io.touchline.stores.redis.RankingKey;
import io.touchline.stores.redis.RedisWriter;
import java.time.LocalDate;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Writes rankings so that each is whole or absent. Scores come from many shards, so they are first
 * brought together by city and day: grouped in a replay, and held by {@link KeepRankingFn} live.
 */
enum RankingWrites {
  TOP_TOPICS("topTopics"),
  HOT_SEARCHES("hotSearches"),
  SUGGESTIONS("suggestions");

  private final String step;

  RankingWrites(String step) {
    this.step = step;
  }

  /**
   * Adds the steps.
   *
   * @param least no score that comes is lower, but one held from an earlier start may be
   */
  void add(WriteSteps<RedisWriter> steps, PCollection<Scores> scores, int least, MaxAge maxAge) {
    PCollection<KV<String, Scores>> parts = byRanking(scores);
    if (steps.figures().run().live()) {
      var keep = new KeepRankingFn(this, steps.address(), steps.open(), least, maxAge);
      steps.add(
          step,
          parts.apply(step + "/keep", ParDo.of(keep)),
          (writer, some) ->
              writer.raise(keyOf(some.city(), some.day()), some.names(), some.users()));
    } else {
      steps.add(
          step,
          parts.apply(step + "/group", GroupByKey.create()),
          (writer, all) -> writeWhole(writer, Scores.merged(all.getValue())));
    }
  }

  PCollection<KV<String, Scores>> byRanking(PCollection<Scores> scores) {
    return scores
        .apply(step + "/key", WithKeys.of((Scores some) -> some.day() + " " + some.city()))
        .setCoder(KvCoder.of(StringUtf8Coder.of(), scores.getCoder()));
  }

  void writeWhole(RedisWriter writer, Scores all) {
    writer.ranking(keyOf(all.city(), all.day()), all.names(), all.users());
  }

  RankingKey keyOf(String city, LocalDate day) {
    return this == TOP_TOPICS
        ? new RankingKey(city, day)
        : new RankingKey(null, day, city.equals(SearchWeek.CITY));
  }
}
