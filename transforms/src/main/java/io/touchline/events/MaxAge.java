package io.touchline.events;

import io.touchline.time.Durations;
import java.io.Serializable;
import java.time.Duration;
import org.apache.beam.sdk.state.Timer;
import org.joda.time.Instant;

/** How old a live event may be at its arrival, and so how long state must be kept. */
public record MaxAge(long millis) implements Serializable {
  public static final MaxAge DEFAULT = of(Duration.ofDays(2));

  /** Covers a source that delivers somewhat behind its own watermark. */
  private static final long GRACE_MILLIS = 3_600_000;

  public static MaxAge of(Duration age) {
    if (age.isNegative() || age.isZero()) {
      throw new IllegalArgumentException("--maxAge must be longer than 0s; the default is 2d");
    }
    return new MaxAge((age.compareTo(Durations.LONGEST) > 0 ? Durations.LONGEST : age).toMillis());
  }

  public Duration duration() {
    return Duration.ofMillis(millis);
  }

  /** When state about events up to {@code timeMillis} can go, since no more of them are taken. */
  public long expiryMillis(long timeMillis) {
    return timeMillis + millis + GRACE_MILLIS;
  }

  /**
   * How many days before an event's own may still have state, for a step that must ask for days
   * without knowing them. A week at most, since each question has its cost.
   */
  public int daysBack() {
    return (int) Math.min(7, expiryMillis(0) / Duration.ofDays(1).toMillis() + 1);
  }

  /** Sets a timer that only drops state, and so holds no watermark, to {@link #expiryMillis}. */
  public void expire(Timer timer, long timeMillis) {
    timer.withNoOutputTimestamp().set(Instant.ofEpochMilli(expiryMillis(timeMillis)));
  }
}
