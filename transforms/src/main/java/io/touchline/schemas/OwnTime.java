package io.touchline.schemas;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** A value that knows the Beam timestamp that it should have in bounded output. */
public interface OwnTime {
  /** As Unix milliseconds; 0 if this one has no time. */
  long ownTimeMillis();

  /** The time of a whole day's value: noon in UTC, which is on that day in nearly every zone. */
  static long of(LocalDate day) {
    return day.toEpochSecond(LocalTime.NOON, ZoneOffset.UTC) * 1000;
  }
}
