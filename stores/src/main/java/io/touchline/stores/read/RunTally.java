package io.touchline.stores.read;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What has become of one stream's records in a run, as every store keeps it.
 *
 * @param progress null for a replay, whose tallies hold no time so that a repeat changes nothing
 * @param notices what the user should know about the stream's input, a sentence each
 * @param incomplete where input is missing, in order of time
 * @param reasons why records were rejected; a result folder has them in its records instead
 */
public record RunTally(
    String stream,
    long read,
    long used,
    long duplicate,
    long ignored,
    long rejected,
    @Nullable Progress progress,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> notices,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Loss> incomplete,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RejectedReason> reasons) {
  /**
   * How far a live run has come, in Unix milliseconds.
   *
   * @param startedMillis when the job was submitted
   * @param updatedMillis when the tally last changed
   * @param arrivalMillis when the newest record that it has read arrived; 0 before the first
   * @param aliveMillis when the job last wrote the tally, which it does every minute even with no
   *     input; 0 from a release that did not
   */
  public record Progress(
      long startedMillis,
      long updatedMillis,
      long arrivalMillis,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) long aliveMillis) {
    public Progress(long startedMillis, long updatedMillis, long arrivalMillis) {
      this(startedMillis, updatedMillis, arrivalMillis, 0);
    }
  }

  public RunTally {
    notices = Objects.requireNonNullElse(notices, List.of()); // A store leaves out an empty list.
    incomplete = Objects.requireNonNullElse(incomplete, List.of());
    reasons = Objects.requireNonNullElse(reasons, List.of());
  }

  /** With no reasons. */
  public RunTally(
      String stream,
      long read,
      long used,
      long duplicate,
      long ignored,
      long rejected,
      @Nullable Progress progress,
      List<String> notices,
      List<Loss> incomplete) {
    this(
        stream, read, used, duplicate, ignored, rejected, progress, notices, incomplete, List.of());
  }

  /** With no input missing. */
  public RunTally(
      String stream,
      long read,
      long used,
      long duplicate,
      long ignored,
      long rejected,
      @Nullable Progress progress,
      List<String> notices) {
    this(stream, read, used, duplicate, ignored, rejected, progress, notices, List.of());
  }

  /** How many messages are known to have been deleted before they were read. */
  public long lost() {
    return incomplete.stream()
        .mapToLong(loss -> Objects.requireNonNullElse(loss.messages(), 0L))
        .sum();
  }

  /** How many of the rejected records the {@link #reasons} account for. */
  public long explained() {
    return reasons.stream().mapToLong(RejectedReason::count).sum();
  }

  /** The five counts by name, in order. */
  public Map<String, Long> counts() {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("read", read);
    counts.put("used", used);
    counts.put("duplicate", duplicate);
    counts.put("ignored", ignored);
    counts.put("rejected", rejected);
    return counts;
  }

  /** Records that a live run has read, and that still wait. */
  public long pending() {
    return read - used - duplicate - ignored - rejected;
  }

  /** How far a live run was behind its source; null if that is not known. */
  public @Nullable Long lagMillis() {
    return progress == null || progress.arrivalMillis == 0
        ? null
        : Math.max(0, progress.updatedMillis - progress.arrivalMillis);
  }

  /** Its key in a store. A replay's tallies stand beside a live job's, never in their place. */
  public String name() {
    return (progress == null ? "replay:" : "live:") + stream;
  }

  /** The first part of its version: a job that starts from nothing still follows the last one. */
  public long startedMillis() {
    return progress == null ? 0 : progress.startedMillis;
  }

  /** The second part of its version, which rises whenever a live job's tally changes. */
  public long inputs() {
    return progress == null
        ? 0
        : read
            + used
            + duplicate
            + ignored
            + rejected
            + explained()
            + notices.size()
            + (incomplete.isEmpty() ? 0 : 1 + lost());
  }
}
