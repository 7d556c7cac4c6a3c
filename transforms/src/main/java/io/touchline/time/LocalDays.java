package io.touchline.time;

import java.io.Serializable;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;

/**
 * A zone's days, counted from 1970-01-01. A day runs from its first instant, which is not midnight
 * where the clocks skip that, to the next day's first. Not for use by two threads at once.
 */
public final class LocalDays implements Serializable {
  public static final long DAY_MILLIS = 86_400_000;

  private static final int REMEMBERED = 1024;

  private final ZoneId zone;
  private final transient int[] days = new int[REMEMBERED];
  private final transient long[] starts = new long[REMEMBERED];

  /** The day that was last asked for, which is nearly always the next one too. */
  private transient int lastDay;

  public LocalDays(ZoneId zone) {
    this.zone = zone;
    Arrays.fill(days, Integer.MIN_VALUE);
  }

  public ZoneId zone() {
    return zone;
  }

  public int dayOf(long timeMillis) {
    int day = lastDay;
    return timeMillis >= startMillis(day) && timeMillis < startMillis(day + 1)
        ? day
        : find(timeMillis);
  }

  private int find(long timeMillis) {
    // No zone is a whole day ahead of UTC.
    int day = (int) Math.floorDiv(timeMillis, DAY_MILLIS) + 1;
    while (startMillis(day) > timeMillis) {
      day--;
    }
    lastDay = day;
    return day;
  }

  public long startMillis(int day) {
    int at = day & (REMEMBERED - 1);
    return days[at] == day ? starts[at] : remember(day, at);
  }

  private long remember(int day, int at) {
    days[at] = day;
    starts[at] = LocalDate.ofEpochDay(day).atStartOfDay(zone).toInstant().toEpochMilli();
    return starts[at];
  }

  /** Gives each deserialised copy, and so each thread of a runner, a cache of its own. */
  private Object readResolve() {
    return new LocalDays(zone);
  }
}
