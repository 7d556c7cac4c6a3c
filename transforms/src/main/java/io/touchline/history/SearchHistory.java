package io.touchline.history;

import io.touchline.events.Admit;
import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.Resend;
import io.touchline.events.Search;
import io.touchline.intake.Outcome;
import io.touchline.intake.StreamName;
import io.touchline.library.LibraryTransform;
import io.touchline.wiring.Inputs;
import java.time.Duration;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Each user's most recent distinct queries, with the last time and the count of each. Both come
 * from the user's searches in the 90 days up to their latest, the newest 10,000 at most. A clear
 * removes the searches up to and including its time.
 *
 * <pre>{@code
 * PCollection<History> histories = searches.apply(SearchHistory.of(20)).values();
 * }</pre>
 *
 * <p>Order changes nothing, and the same user, query and time again is a duplicate. Bounded input
 * gives one history for each user. Unbounded input gives one at once whenever a user's searches
 * change; its timestamps are taken as times of arrival, and a search older than {@link #withMaxAge}
 * then, or over an hour ahead, is rejected.
 */
public final class SearchHistory extends LibraryTransform<Search, Outcome<History>> {

  private final int size;
  private final MaxAge maxAge;
  private final Resend.@Nullable Trigger resend;

  private SearchHistory(int size, MaxAge maxAge, Resend.@Nullable Trigger resend) {
    if (size < 1 || size > SearchLog.MAX_SEARCHES) {
      throw new IllegalArgumentException(
          "historySize must lie between 1 and " + SearchLog.MAX_SEARCHES + ", but is " + size);
    }
    this.size = size;
    this.maxAge = maxAge;
    this.resend = resend;
  }

  /** Lists up to {@code size} queries for each user. */
  public static SearchHistory of(int size) {
    return new SearchHistory(size, MaxAge.DEFAULT, null);
  }

  /** How old a live search may be at its arrival; two days by default. */
  public SearchHistory withMaxAge(Duration maxAge) {
    return new SearchHistory(size, MaxAge.of(maxAge), resend);
  }

  /** Live, also gives all histories that it holds when the trigger fires. */
  @Internal
  public SearchHistory withResend(Resend.Trigger resend) {
    return new SearchHistory(size, maxAge, resend);
  }

  /** The same for the searches in a parser's batches, which are taken as read and checked. */
  public PTransform<PCollection<EventBatch>, Outcome<History>> batches() {
    return withSteps(
        batches ->
            Inputs.isLive(batches)
                ? new LiveHistory(size, maxAge, resend).of(batches)
                : new ReplayHistory(size).of(batches));
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.of("historySize", size, "maxAge", maxAge.duration());
  }

  @Override
  protected Outcome<History> steps(PCollection<Search> searches) {
    return new Admit<Search>(StreamName.SEARCHES, maxAge).andThen(searches, batches());
  }
}
