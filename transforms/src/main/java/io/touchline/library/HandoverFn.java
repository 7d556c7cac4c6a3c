package io.touchline.library;

import io.touchline.intake.Limits;
import io.touchline.intake.Rejected;
import io.touchline.intake.Tally;
import io.touchline.schemas.OwnTime;
import java.util.HashMap;
import java.util.Map;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** Counts the elements of one output, once for each bundle, and gives bounded ones their time. */
final class HandoverFn<T> extends DoFn<T, T> {
  private final Class<?> transform;
  private final String output;
  private final boolean live;
  private final boolean mayMoveBack;
  private final Map<String, Long> counts = new HashMap<>();

  HandoverFn(Class<?> transform, String output, boolean live, boolean mayMoveBack) {
    this.transform = transform;
    this.output = output;
    this.live = live;
    this.mayMoveBack = mayMoveBack;
  }

  @ProcessElement
  public void process(ProcessContext context) {
    T value = context.element();
    if (value instanceof Tally tally) {
      count("read", tally.read());
      count("used", tally.used());
      count("duplicate", tally.duplicate());
      count("ignored", tally.ignored());
      count("rejected", tally.rejected());
    } else if (!(value instanceof Rejected)) {
      count(output, 1);
    }
    Instant own = timeOf(value);
    if (!live && (mayMoveBack || own.isAfter(context.timestamp()))) {
      context.outputWithTimestamp(value, own);
    } else {
      context.output(value);
    }
  }

  @FinishBundle
  public void finishBundle() {
    counts.forEach((name, count) -> Metrics.counter(transform, name).inc(count));
    counts.clear();
  }

  @Override
  @SuppressWarnings("deprecation") // For the risk of late values, which Handover rules out.
  public Duration getAllowedTimestampSkew() {
    return Duration.millis(Long.MAX_VALUE);
  }

  private void count(String name, long more) {
    counts.merge(name, more, Long::sum);
  }

  /** A value with no time, or an absurd one, has the timestamp that Beam gives a file's lines. */
  private static Instant timeOf(Object value) {
    long millis = value instanceof OwnTime timed ? timed.ownTimeMillis() : 0;
    return millis > 0 && millis < 2 * Limits.END_MILLIS
        ? Instant.ofEpochMilli(millis)
        : BoundedWindow.TIMESTAMP_MIN_VALUE;
  }
}
