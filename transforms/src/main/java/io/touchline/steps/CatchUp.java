package io.touchline.steps;

import org.apache.beam.sdk.annotations.Internal;

/**
 * How long a tag may sleep while a live run works through a backlog. A waking costs as much as some
 * hundreds of frames, and no figure depends on when it comes.
 */
@Internal
public final class CatchUp {
  /** A watermark that keeps up with the clock passes a timer by less than this. */
  private static final long LEAP_MILLIS = 500;

  private static final long LONGEST_MILLIS = 120_000;

  private CatchUp() {}

  /** In time of arrival. It is half the lag at most, so a run that has caught up waits for none. */
  public static long sleepMillis(long timerMillis, long watermarkMillis, long nowMillis) {
    boolean leapt = watermarkMillis - timerMillis > LEAP_MILLIS;
    return leapt ? Math.min(LONGEST_MILLIS, Math.max(0, nowMillis - watermarkMillis) / 2) : 0;
  }
}
