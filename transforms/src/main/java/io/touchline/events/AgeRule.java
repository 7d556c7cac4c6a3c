package io.touchline.events;

import io.touchline.intake.BadRecord;
import io.touchline.time.Durations;
import java.time.Instant;

/**
 * A live run takes an event from {@code maxAge} before its arrival to an hour after it.
 *
 * @param waitingSinceMillis the arrival or, for a queue's backlog, the earliest that it can be
 */
record AgeRule(long waitingSinceMillis, long arrivalMillis, MaxAge maxAge) {
  private static final long MAX_AHEAD_MILLIS = 3_600_000;

  AgeRule(long arrivalMillis, MaxAge maxAge) {
    this(arrivalMillis, arrivalMillis, maxAge);
  }

  void check(long timeMillis) {
    if (timeMillis < waitingSinceMillis - maxAge.millis()) {
      String limit = Durations.print(maxAge.duration());
      throw refusal("too old", timeMillis, "--maxAge=" + limit + " before");
    } else if (timeMillis > arrivalMillis + MAX_AHEAD_MILLIS) {
      throw refusal("in the future", timeMillis, "an hour after");
    }
  }

  private static BadRecord refusal(String kind, long timeMillis, String limit) {
    return new BadRecord(
        kind, Instant.ofEpochMilli(timeMillis) + " is more than " + limit + " its arrival");
  }
}
