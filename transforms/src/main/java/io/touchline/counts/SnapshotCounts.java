package io.touchline.counts;

import io.touchline.events.Admit;
import io.touchline.events.Call;
import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.Resend;
import io.touchline.intake.Outcome;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.library.LibraryTransform;
import io.touchline.time.Durations;
import io.touchline.time.LocalDays;
import io.touchline.wiring.Outputs;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Map;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * For each counter and each local day on which it has a call, a row at the end of every five
 * minutes with the calls so far. The last row, at the start of the next day, is the day's total.
 *
 * <pre>{@code
 * PCollection<CountRow> rows = calls.apply(SnapshotCounts.in(ZoneId.of("Asia/Shanghai"))).rows();
 * }</pre>
 *
 * <p>Order changes nothing, and the same counter and id again is a duplicate. Bounded input gives
 * each row once. Unbounded input gives a row when the watermark reaches its time, calls or none,
 * and again when a late call raises it; its timestamps are taken as times of arrival, and a call
 * older than {@link #withMaxAge} then, or over an hour ahead, is rejected.
 */
public final class SnapshotCounts extends LibraryTransform<Call, SnapshotCounts.Results> {

  /** Far more than an app has services. */
  public static final int DEFAULT_MAX_COUNTERS = 10_000;

  private final SnapshotTimes schedule;
  private final MaxAge maxAge;
  private final EveryDay everyDay;
  private final int maxCounters;
  private final Resend.@Nullable Trigger resend;

  private SnapshotCounts(
      SnapshotTimes schedule,
      MaxAge maxAge,
      EveryDay everyDay,
      int maxCounters,
      Resend.@Nullable Trigger resend) {
    this.schedule = schedule;
    this.maxAge = maxAge;
    this.everyDay = everyDay;
    this.maxCounters = maxCounters;
    this.resend = resend;
  }

  /** Counts by the days of a zone. */
  public static SnapshotCounts in(ZoneId zone) {
    return new SnapshotCounts(
        new SnapshotTimes(new LocalDays(zone), Duration.ofMinutes(5).toMillis()),
        MaxAge.DEFAULT,
        EveryDay.NONE,
        DEFAULT_MAX_COUNTERS,
        null);
  }

  /** The time between rows, from a second to a day; five minutes by default. */
  public SnapshotCounts withEvery(Duration every) {
    if (every.compareTo(Duration.ofSeconds(1)) < 0 || every.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException(
          "snapshotEvery must lie between 1s and 1d, but is " + Durations.print(every));
    }
    return new SnapshotCounts(
        new SnapshotTimes(schedule.days(), every.toMillis()),
        maxAge,
        everyDay,
        maxCounters,
        resend);
  }

  /**
   * How many counters a day may have; 10,000 by default. Past that, bounded input fails the job,
   * and unbounded input has the calls of further counters rejected.
   */
  public SnapshotCounts withMaxCounters(int most) {
    if (most < 1) {
      throw new IllegalArgumentException("maxCounters must be 1 or more, but is " + most);
    }
    return new SnapshotCounts(schedule, maxAge, everyDay, most, resend);
  }

  /** How old a live call may be at its arrival; two days by default. */
  public SnapshotCounts withMaxAge(Duration maxAge) {
    return new SnapshotCounts(schedule, MaxAge.of(maxAge), everyDay, maxCounters, resend);
  }

  /**
   * Names the counters of {@link Results#everyDayRows}. These cover each day from the first to the
   * last call of any counter, but for silences of over 92 days, and, live, each day from that of
   * {@code runStart} on.
   */
  @Internal
  public SnapshotCounts withEveryDay(Collection<String> counters, Instant runStart) {
    return new SnapshotCounts(
        schedule,
        maxAge,
        new EveryDay(counters.stream().distinct().toList(), runStart.toEpochMilli()),
        maxCounters,
        resend);
  }

  /** Live, also gives all totals that it holds when the trigger fires. */
  @Internal
  public SnapshotCounts withResend(Resend.Trigger resend) {
    return new SnapshotCounts(schedule, maxAge, everyDay, maxCounters, resend);
  }

  /** The same for the calls in a parser's batches, which are taken as read and checked. */
  public PTransform<PCollection<EventBatch>, Results> batches() {
    return withSteps(new CountCalls(schedule, maxAge, everyDay, maxCounters, resend)::of);
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.of(
        "timeZone",
        schedule.days().zone(),
        "snapshotEvery",
        Duration.ofMillis(schedule.everyMillis()),
        "maxCounters",
        maxCounters,
        "maxAge",
        maxAge.duration());
  }

  @Override
  protected Results steps(PCollection<Call> calls) {
    Outcome<EventBatch> admitted = calls.apply("Admit", new Admit<>(StreamName.CALLS, maxAge));
    Results results = admitted.values().apply("Batches", batches());
    return new Results(
        results.rows,
        results.everyDayRows,
        results.totals,
        Admit.union("Rejected", admitted.rejected(), results.rejected),
        Admit.union("Tallies", admitted.tallies(), results.tallies));
  }

  /**
   * The rows and totals, and what became of the calls.
   *
   * @param everyDayRows those of the counters named in {@link #withEveryDay}, with zeros on days
   *     without calls
   * @param totals each day's count; live, as soon as it changes
   * @param tallies shares to be summed, never running totals
   */
  public record Results(
      PCollection<CountRow> rows,
      PCollection<CountRow> everyDayRows,
      PCollection<DayCount> totals,
      PCollection<Rejected> rejected,
      PCollection<Tally> tallies)
      implements Outputs {}
}
