package io.touchline.ranking;

import io.touchline.events.Admit;
import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.Resend;
import io.touchline.events.Search;
import io.touchline.intake.StreamName;
import io.touchline.library.LibraryTransform;
import io.touchline.wiring.Inputs;
import io.touchline.wiring.Outputs;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Ranks each local day's queries by their distinct users, as {@link DedupUv} and {@link
 * TopNPerCity} do topics. Queries are compared and given in NFKC and lower case, trimmed, with each
 * run of white space as one space.
 *
 * <pre>{@code
 * PCollection<HotSearch> hot = searches.apply(HotSearches.in(zone).withTopN(10)).top();
 * }</pre>
 *
 * <p>A query stays private, and in neither output, until {@link #withMinUsers} have used it that
 * day.
 *
 * <p>A clear takes nothing away here. Searches that {@code SearchHistory} would reject are left out
 * and not reported, since that transform accounts for the stream.
 */
public final class HotSearches extends LibraryTransform<Search, HotSearches.Results> {

  /** With fewer users, a query may well be one person's: a name and a phone number, say. */
  public static final int DEFAULT_MIN_USERS = 3;

  private final ZoneId zone;
  private final int minUsers;
  private final TopNPerCity ranking;
  private final MaxAge maxAge;
  private final Resend.@Nullable Trigger resend;

  private HotSearches(
      ZoneId zone,
      int minUsers,
      TopNPerCity ranking,
      MaxAge maxAge,
      Resend.@Nullable Trigger resend) {
    if (minUsers < 1) {
      throw new IllegalArgumentException("minUsers must be 1 or more, but is " + minUsers);
    }
    this.minUsers = minUsers;
    this.zone = zone;
    this.ranking = ranking.withMaxAge(maxAge.duration());
    this.maxAge = maxAge;
    this.resend = resend;
  }

  /** Ranks by the days of a zone. */
  public static HotSearches in(ZoneId zone) {
    return new HotSearches(zone, DEFAULT_MIN_USERS, TopNPerCity.of(5), MaxAge.DEFAULT, null);
  }

  /** How many places a day has; 5 by default. */
  public HotSearches withTopN(int n) {
    return new HotSearches(zone, minUsers, TopNPerCity.of(n), maxAge, resend);
  }

  /** How many users a query needs in one day to be in any output; 3 by default. */
  public HotSearches withMinUsers(int users) {
    return new HotSearches(zone, users, ranking, maxAge, resend);
  }

  /** How old a live search may be at its arrival; two days by default. */
  public HotSearches withMaxAge(Duration maxAge) {
    return new HotSearches(zone, minUsers, ranking, MaxAge.of(maxAge), resend);
  }

  /** Live, also gives all scores that it holds when the trigger fires. */
  @Internal
  public HotSearches withResend(Resend.Trigger resend) {
    return new HotSearches(zone, minUsers, ranking, maxAge, resend);
  }

  /** {@link Results#scores} alone, for the searches in a parser's batches. */
  @Internal
  public PTransform<PCollection<EventBatch>, PCollection<Scores>> scores() {
    return PTransform.compose("HotSearches", batches -> common(batches, false));
  }

  /** The same with those of the {@link SearchWeek}s among them, for a live run that resends. */
  @Internal
  public PTransform<PCollection<EventBatch>, PCollection<Scores>> scoresWithWeeks() {
    return PTransform.compose("HotSearches", batches -> common(batches, true));
  }

  /** Ranks those of the {@link #scores} that it is given. */
  @Internal
  public PTransform<PCollection<Scores>, Results> ranking() {
    return PTransform.compose("TopSearches", this::rank);
  }

  /** A replay's week, with the same zone and minimum. */
  @Internal
  public SearchWeek week() {
    return new SearchWeek(zone, minUsers);
  }

  /** The same for the searches in a parser's batches, which are taken as checked. */
  public PTransform<PCollection<EventBatch>, Results> batches() {
    return withSteps(batches -> rank(common(batches, false)));
  }

  @Override
  protected Map<String, Object> displayed() {
    Map<String, Object> all = new HashMap<>(ranking.displayed());
    all.putAll(Map.of("timeZone", zone, "minUsers", minUsers));
    return all;
  }

  @Override
  protected Results steps(PCollection<Search> searches) {
    return searches
        .apply("Admit", new Admit<>(StreamName.SEARCHES, maxAge))
        .values()
        .apply("Batches", batches());
  }

  private PCollection<Scores> common(PCollection<EventBatch> batches, boolean weeks) {
    Inputs.requireGlobalWindow(batches, "HotSearches");
    int least = minUsers;
    return new CountUsers(StreamName.SEARCHES, zone, 1, maxAge, resend, weeks)
        .of(batches)
        .apply(
            "Common",
            FlatMapElements.into(TypeDescriptor.of(Scores.class))
                .via(some -> some.names().isEmpty() ? List.of(some) : some.atLeast(least)));
  }

  private Results rank(PCollection<Scores> scores) {
    int least = minUsers;
    PCollection<HotSearch> top =
        scores
            .apply("Top", ranking)
            // A live ranking may hold places from a start with a lower minimum. They are its last.
            .apply("StillCommon", Filter.by(place -> place.visitors() >= least))
            .apply(
                "AsSearches",
                MapElements.into(TypeDescriptor.of(HotSearch.class)).via(HotSearch::of));
    return new Results(scores, top);
  }

  /**
   * The scores of all queries with enough users, and the ranking of the best.
   *
   * @param scores each such query's users, under an empty city
   */
  public record Results(PCollection<Scores> scores, PCollection<HotSearch> top)
      implements Outputs {}
}
