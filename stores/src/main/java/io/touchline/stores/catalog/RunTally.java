package io.touchline.stores.catalog;

import io.touchline.stores.read.Health;
import org.jspecify.annotations.Nullable;

/**
 * What has become of one stream's records in a run, in all.
 *
 * @param progress null for a replay, whose tallies hold no time so that a repeat changes nothing
 */
public record RunTally(
    String stream,
    long read,
    long used,
    long duplicate,
    long ignored,
    long rejected,
    @Nullable Progress progress) {

  /**
   * How far a live run has come, in Unix milliseconds.
   *
   * @param startedMillis when the job was submitted
   * @param arrivalMillis when the newest record that it has read arrived; 0 before the first
   */
  public record Progress(long startedMillis, long updatedMillis, long arrivalMillis) {}

  /** Its key in a store. A replay's tallies stand beside a live job's, never in their place. */
  public String name() {
    return Catalog.kind(progress != null) + ":" + stream;
  }

  /** The first part of its version: a job that starts from nothing still follows the last one. */
  public long startedMillis() {
    return progress == null ? 0 : progress.startedMillis;
  }

  /** The second part of its version, which rises whenever a live job's tally changes. */
  public long inputs() {
    return progress == null ? 0 : read + used + duplicate + ignored + rejected;
  }

  Health.Tally forHealth() {
    Long lagMillis =
        progress == null || progress.arrivalMillis == 0
            ? null
            : Math.max(0, progress.updatedMillis - progress.arrivalMillis);
    return new Health.Tally(stream, read, used, duplicate, ignored, rejected, lagMillis);
  }
}
