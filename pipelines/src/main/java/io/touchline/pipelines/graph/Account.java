package io.touchline.pipelines.graph;

import io.touchline.coding.RecordCoder;
import io.touchline.intake.Gap;
import io.touchline.intake.Notice;
import io.touchline.intake.Rejected;
import io.touchline.intake.Tally;
import io.touchline.stores.load.Flags;
import io.touchline.stores.read.Loss;
import io.touchline.stores.read.RejectedReason;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.TimeText;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.DefaultCoder;

/**
 * What is known of one stream's input: its tally, and the notices about it. Accounts can be added
 * in any order.
 *
 * @param arrivalMillis when the newest record read arrived, in Unix milliseconds; 0 if none has
 * @param notices one for each subject, by subject, wrong clocks last; null in an account of format
 *     1, which has none
 * @param gaps where input is missing, in order of time; null in format 1
 * @param reasons why records were rejected; null in format 1
 * @param changedMillis when a live run last added to its total; 0 in any other account
 */
@DefaultCoder(RecordCoder.class)
public record Account(
    Tally tally,
    long arrivalMillis,
    List<Notice> notices,
    List<Gap> gaps,
    List<RejectedReason> reasons,
    long changedMillis) {
  /** More would be read by nobody, and the account is one value in state and in the stores. */
  static final int MOST_NOTICES = 50;

  /** Each of these flags a tag's sessions of one day, so they have room of their own. */
  static final int MOST_WRONG_CLOCKS = 2000;

  public Account {
    notices = Objects.requireNonNullElse(notices, List.of());
    gaps = Objects.requireNonNullElse(gaps, List.of());
    reasons = Objects.requireNonNullElse(reasons, List.of());
  }

  public Account(
      Tally tally,
      long arrivalMillis,
      List<Notice> notices,
      List<Gap> gaps,
      List<RejectedReason> reasons) {
    this(tally, arrivalMillis, notices, gaps, reasons, 0);
  }

  public Account(Tally tally, long arrivalMillis, List<Notice> notices, List<Gap> gaps) {
    this(tally, arrivalMillis, notices, gaps, List.of());
  }

  public Account(Tally tally, long arrivalMillis, List<Notice> notices) {
    this(tally, arrivalMillis, notices, List.of());
  }

  public static Account of(Tally tally) {
    return new Account(tally, 0, List.of());
  }

  static Account of(Notice notice) {
    Tally none = Tally.empty(notice.stream());
    return notice.gap() == null
        ? new Account(none, 0, List.of(notice))
        : new Account(none, 0, List.of(), List.of(notice.gap()));
  }

  /** The reason alone; the record is counted in its stage's tally. */
  static Account of(Rejected record) {
    RejectedReason reason = RejectedReason.of(record.stream().label(), record.reason());
    return new Account(Tally.empty(record.stream()), 0, List.of(), List.of(), List.of(reason));
  }

  public Account plus(Account other) {
    long arrival = Math.max(arrivalMillis, other.arrivalMillis);
    if (other.notices.isEmpty() && other.gaps.isEmpty() && other.reasons.isEmpty()) {
      return new Account(tally.plus(other.tally), arrival, notices, gaps, reasons);
    }
    Map<String, Notice> bySubject = new TreeMap<>();
    BinaryOperator<Notice> either = BinaryOperator.minBy(Comparator.comparing(Notice::text));
    notices.forEach(notice -> bySubject.put(notice.subject(), notice));
    other.notices.forEach(notice -> bySubject.merge(notice.subject(), notice, either));
    return new Account(
        tally.plus(other.tally),
        arrival,
        Stream.concat(
                bySubject.values().stream().filter(one -> !isOfAClock(one)).limit(MOST_NOTICES),
                bySubject.values().stream().filter(Account::isOfAClock).limit(MOST_WRONG_CLOCKS))
            .toList(),
        Gap.joined(Stream.concat(gaps.stream(), other.gaps.stream()).toList(), MOST_NOTICES),
        other.reasons.isEmpty()
            ? reasons
            : RejectedReason.summed(Stream.concat(reasons.stream(), other.reasons.stream())));
  }

  Account changedAt(long millis) {
    return new Account(tally, arrivalMillis, notices, gaps, reasons, millis);
  }

  private static boolean isOfAClock(Notice notice) {
    return notice.subject().contains(Flags.WRONG_CLOCK);
  }

  /** As every store keeps it, and the terminal shows it. */
  public RunTally stored(RunSettings run) {
    long now = System.currentTimeMillis();
    RunTally stored =
        new RunTally(
            tally.stream().label(),
            tally.read(),
            tally.used(),
            tally.duplicate(),
            tally.ignored(),
            tally.rejected(),
            run.live()
                ? new RunTally.Progress(
                    run.startedMillis(),
                    changedMillis > 0 ? changedMillis : now,
                    arrivalMillis,
                    now)
                : null,
            notices.stream().map(Notice::text).toList(),
            gaps.stream().map(gap -> stored(gap, run.zone())).toList(),
            reasons);
    return notices.isEmpty() ? stored : run.forgotten().now().hideIn(stored);
  }

  private Loss stored(Gap gap, ZoneId zone) {
    return new Loss(
        tally.stream().label(),
        gap.messages() == 0 ? null : gap.messages(),
        TimeText.format(OffsetDateTime.ofInstant(Instant.ofEpochMilli(gap.fromMillis()), zone)),
        TimeText.format(OffsetDateTime.ofInstant(Instant.ofEpochMilli(gap.untilMillis()), zone)));
  }
}
