package io.touchline.ranking;

import io.touchline.coding.RecordCoder;
import io.touchline.events.BufferingFn;
import io.touchline.events.MaxAge;
import io.touchline.library.LibraryTransform;
import io.touchline.wiring.Inputs;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTagList;

/**
 * Ranks the topics of each city and day. Ties go to the greater UTF-8 bytes, as in Redis.
 *
 * <pre>{@code
 * PCollection<TopTopic> top = views.apply(DedupUv.in(zone)).values().apply(TopNPerCity.of(5));
 * }</pre>
 *
 * <p>Scores may come in any order and more than once; a topic's greatest counts. Bounded input
 * gives each place once, unbounded input whenever it changes.
 */
public final class TopNPerCity extends LibraryTransform<Scores, PCollection<TopTopic>> {
  /** The most places that a ranking can have. */
  public static final int MAX_PLACES = 100_000;

  @DefaultCoder(RecordCoder.class)
  record CityDay(String city, LocalDate day) {
    static CityDay of(Scores scores) {
      return new CityDay(scores.city(), scores.day());
    }
  }

  private final int places;
  private final MaxAge maxAge;

  private TopNPerCity(int places, MaxAge maxAge) {
    if (places < 1 || places > MAX_PLACES) {
      throw new IllegalArgumentException(
          "topN must lie between 1 and " + MAX_PLACES + ", but is " + places);
    }
    this.places = places;
    this.maxAge = maxAge;
  }

  /** Gives the first {@code n} places. */
  public static TopNPerCity of(int n) {
    return new TopNPerCity(n, MaxAge.DEFAULT);
  }

  /** How long after its day a live ranking can change. Give the same as to {@link DedupUv}. */
  public TopNPerCity withMaxAge(Duration maxAge) {
    return new TopNPerCity(places, MaxAge.of(maxAge));
  }

  /**
   * The same as whole lists, for a store. Live, a list comes when the watermark is a second past
   * the first score that concerns one of its places, so that scores sent together are all in it.
   */
  @Internal
  public PTransform<PCollection<Scores>, PCollection<CityRanking>> rankings() {
    return PTransform.compose(
        "TopNPerCity",
        scores -> {
          Inputs.requireGlobalWindow(scores, "TopNPerCity");
          return Inputs.isLive(scores) ? live(scores).get(LiveRankFn.RANKINGS) : replayed(scores);
        });
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.of("topN", places, "maxAge", maxAge.duration());
  }

  @Override
  protected PCollection<TopTopic> steps(PCollection<Scores> scores) {
    return Inputs.isLive(scores)
        ? live(scores).get(LiveRankFn.PLACES)
        : replayed(scores).apply("Places", CityRanking.toPlaces());
  }

  private PCollectionTuple live(PCollection<Scores> scores) {
    return scores
        .apply("ByCityDay", WithKeys.of(CityDay::of))
        .setCoder(KvCoder.of(RecordCoder.of(CityDay.class), RecordCoder.of(Scores.class)))
        .apply(
            "Rank",
            ParDo.of(new LiveRankFn(places, maxAge))
                .withOutputTags(LiveRankFn.PLACES, TupleTagList.of(LiveRankFn.RANKINGS)));
  }

  private PCollection<CityRanking> replayed(PCollection<Scores> scores) {
    return scores
        .apply("Shortlist", ParDo.of(new ShortlistFn()))
        .apply("ByCityDay", GroupByKey.create())
        .apply("Rank", ParDo.of(new RankFn()));
  }

  /** Lets only a bundle's leaders into the shuffle. */
  final class ShortlistFn extends BufferingFn<Scores, KV<CityDay, Scores>> {
    private static final int MAX_SCORES = 100_000;

    private final Map<CityDay, Leaderboard> lists = new HashMap<>();

    ShortlistFn() {
      super(false);
    }

    @Override
    protected boolean add(Scores scores, MultiOutputReceiver sideOutputs) {
      lists.computeIfAbsent(CityDay.of(scores), unused -> new Leaderboard(places)).offer(scores);
      return (long) lists.size() * places > MAX_SCORES;
    }

    @Override
    protected void flush(Consumer<KV<CityDay, Scores>> out) {
      lists.forEach((key, list) -> out.accept(KV.of(key, list.ranked(key.city(), key.day()))));
      lists.clear();
    }
  }

  final class RankFn extends DoFn<KV<CityDay, Iterable<Scores>>, CityRanking> {

    @ProcessElement
    public void process(
        @Element KV<CityDay, Iterable<Scores>> lists, OutputReceiver<CityRanking> out) {
      Leaderboard leaders = new Leaderboard(places);
      lists.getValue().forEach(leaders::offer);
      Scores ranked = leaders.ranked(lists.getKey().city(), lists.getKey().day());
      out.output(CityRanking.of(ranked, places));
    }
  }
}
