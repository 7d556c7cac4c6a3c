package io.touchline.pipelines.io.brokers;

import java.util.concurrent.atomic.AtomicLong;

/** Tells a runner in this process that a live job has done something for a checkpoint to cover. */
public final class Activity {
  private static final AtomicLong COUNT = new AtomicLong();

  private Activity() {}

  public static void note() {
    COUNT.incrementAndGet();
  }

  /** It stays the same for as long as the job is idle. */
  public static long count() {
    return COUNT.get();
  }
}
