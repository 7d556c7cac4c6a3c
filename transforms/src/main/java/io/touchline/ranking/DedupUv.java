package io.touchline.ranking;

import io.touchline.events.Admit;
import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.Resend;
import io.touchline.events.View;
import io.touchline.events.ViewCursor;
import io.touchline.intake.Outcome;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.library.LibraryTransform;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Counts each topic's distinct users, exactly, for each city and each window of seven local days.
 * Every window that holds a view gets a score, so scores run six days past the last view.
 *
 * <pre>{@code
 * Outcome<Scores> visitors = views.apply(DedupUv.in(ZoneId.of("Europe/London")));
 * PCollection<TopTopic> top = visitors.values().apply(TopNPerCity.of(5));
 * }</pre>
 *
 * <p>Order and repeats change nothing, and a repeat is tallied as used. Bounded input gives each
 * score once. Unbounded input gives a score whenever it rises; its timestamps are taken as times of
 * arrival, and a view older than {@link #withMaxAge} then, or over an hour ahead, is rejected.
 */
public final class DedupUv extends LibraryTransform<View, Outcome<Scores>> {
  /** The city under which {@link #withAllCities} gives the scores over all cities. */
  public static final String ALL_CITIES = "*";

  private static final int MAX_DAYS = 366;

  private final ZoneId zone;
  private final int days;
  private final MaxAge maxAge;
  private final Resend.@Nullable Trigger resend;
  private final boolean allCities;

  private DedupUv(
      ZoneId zone, int days, MaxAge maxAge, Resend.@Nullable Trigger resend, boolean allCities) {
    if (days < 1 || days > MAX_DAYS) {
      throw new IllegalArgumentException(
          "uvDays must lie between 1 and " + MAX_DAYS + ", but is " + days);
    }
    this.zone = zone;
    this.days = days;
    this.maxAge = maxAge;
    this.resend = resend;
    this.allCities = allCities;
  }

  /** Counts by the days of a zone. */
  public static DedupUv in(ZoneId zone) {
    return new DedupUv(zone, 7, MaxAge.DEFAULT, null, false);
  }

  /** The length of a window, up to 366 days; 7 by default. */
  public DedupUv withDays(int days) {
    return new DedupUv(zone, days, maxAge, resend, allCities);
  }

  /** How old a live view may be at its arrival; two days by default. */
  public DedupUv withMaxAge(Duration maxAge) {
    return new DedupUv(zone, days, MaxAge.of(maxAge), resend, allCities);
  }

  /**
   * Also counts each topic's users over all cities, each user once, under {@link #ALL_CITIES}. A
   * real city whose code is nothing but asterisks then gets one more.
   */
  public DedupUv withAllCities() {
    return new DedupUv(zone, days, maxAge, resend, true);
  }

  /** Live, also gives all scores that it holds when the trigger fires. */
  @Internal
  public DedupUv withResend(Resend.Trigger resend) {
    return new DedupUv(zone, days, maxAge, resend, allCities);
  }

  /** The same for the views in a parser's batches, which are taken as read and checked. */
  public PTransform<PCollection<EventBatch>, Outcome<Scores>> batches() {
    return withSteps(
        batches -> {
          Outcome<Void> used = SideOutputs.apply("Tally", batches, new TallyFn(), VoidCoder.of());
          CountUsers users = new CountUsers(StreamName.VIEWS, zone, days, maxAge, resend, false);
          return new Outcome<>(
              users.of(allCities ? AllCities.addTo(batches) : batches),
              used.rejected(),
              used.tallies());
        });
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.of(
        "timeZone", zone, "uvDays", days, "allCities", allCities, "maxAge", maxAge.duration());
  }

  @Override
  protected Outcome<Scores> steps(PCollection<View> views) {
    return new Admit<View>(StreamName.VIEWS, maxAge).andThen(views, batches());
  }

  static final class TallyFn extends DoFn<EventBatch, Void> {

    @ProcessElement
    public void process(@Element EventBatch batch, MultiOutputReceiver out) {
      int views = 0;
      for (ViewCursor view = new ViewCursor(batch); view.next(); ) {
        views++;
      }
      if (views > 0) {
        out.get(SideOutputs.TALLIES).output(new Tally(StreamName.VIEWS, 0, views, 0, 0, 0));
      }
    }
  }
}
