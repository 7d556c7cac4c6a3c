package io.touchline.events;

import static io.touchline.events.EventSettings.TIME;
import static io.touchline.events.EventSettings.USER_KEY;

import io.touchline.formats.JsonLines;
import io.touchline.formats.RecordCells;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.text.Bytes;
import io.touchline.time.TimeParser;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The work of {@link ParseEvents}, in plain Java. Not safe for two threads. */
public final class EventParser {
  /** Stands between a message's id and an event's place in the message. */
  private static final char BEFORE_PLACE = '\u001F';

  /** What became of a raw record's events; the tallies count read, ignored and rejected. */
  public record Parsed(EventBatch batch, List<Rejected> rejected, List<Tally> tallies) {}

  private static final class Counts {
    long read;
    long ignored;
    long rejected;
  }

  private final EventSettings settings;
  private final RecordCells cells = new RecordCells();
  private final EventWriter writer = new EventWriter(cells);
  private final EventCells splitter;
  private final Map<StreamName, Counts> counts = new EnumMap<>(StreamName.class);
  private boolean keepsPlaceholders;
  private @Nullable Predicate<String> alsoIgnored;
  private TimeParser times;

  /** The place of the next event in its message or chunk. */
  private int index;

  /** The message so far, while {@link #withoutOtherKinds} is at work. */
  private @Nullable ByteArrayOutputStream kept;

  private boolean metOtherKind;

  EventParser(EventSettings settings) {
    this.settings = settings;
    this.times = settings.times();
    this.splitter = new EventCells(settings, cells);
  }

  /** Takes events whose user is a placeholder too, for passing them on to a run. */
  public EventParser keepingPlaceholders() {
    keepsPlaceholders = true;
    return this;
  }

  /** Ignores these users too from now on; with null, none. */
  void alsoIgnore(@Nullable Predicate<String> users) {
    alsoIgnored = users;
  }

  /** Parses a message or a chunk as a replay does, with no age rule. */
  public Parsed parse(RawRecord raw) {
    List<Rejected> rejected = new ArrayList<>();
    EventBatch batch = parse(raw, null, rejected::add);
    return new Parsed(batch, rejected, takeTallies());
  }

  /**
   * A message with an empty object for each event of another kind. Read again, it gives the same
   * tallies, and each call the same id.
   */
  public RawRecord withoutOtherKinds(RawRecord message) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    kept = lines;
    metOtherKind = false;
    parse(message);
    kept = null;
    return metOtherKind && message.csvHeader() == null
        ? message.withPayload(lines.toByteArray())
        : message;
  }

  /** Rejected records are handed on one by one, since one chunk may hold half a million. */
  EventBatch parse(RawRecord raw, @Nullable AgeRule age, Consumer<Rejected> refusals) {
    byte[] bytes;
    try {
      bytes = records(raw, splitter);
    } catch (BadRecord e) {
      reject(settings.stream(), e, raw, refusals);
      return writer.take();
    }
    times = times.inOrder(raw.dateOrder());
    index = 0;
    read(raw, bytes, age, refusals, true);
    return writer.take();
  }

  private void read(
      RawRecord raw,
      byte[] bytes,
      @Nullable AgeRule age,
      Consumer<Rejected> refusals,
      boolean outermost) {
    for (int start = Bytes.markLength(bytes), end; start < bytes.length; start = end + 1) {
      end = splitter.splitLikeTheLast(bytes, start);
      boolean split = end >= 0;
      if (!split) {
        end = splitter.recordEnd(bytes, start);
        if (splitter.isBlank(bytes, start, end)) {
          continue;
        }
      }
      String id = idOf(raw, index);
      StreamName kind = settings.stream();
      boolean wanted = false;
      boolean taken = false;
      BadRecord fault = null;
      try {
        if (!split) {
          splitter.split(bytes, start, end);
        }
        StreamName routed = splitter.kindOfEvent();
        if (routed != null) {
          kind = routed;
          wanted = true;
          taken = take(kind, raw.arrivalMillis(), id, age);
        }
        if (!taken && times.isReporting()) {
          splitter.reportTime(times);
        }
      } catch (BadRecord e) {
        fault = splitter.explained(kind, e);
      }
      // Only what was not taken is looked into, so that good events pay nothing for lists.
      byte[] list = outermost && !taken ? splitter.unwrapped(bytes, start, end) : null;
      if (list != null) {
        read(raw, list, age, refusals, false);
        continue;
      }
      index++;
      if (kept != null) {
        boolean other = fault == null && !wanted;
        metOtherKind |= other;
        kept.writeBytes(other ? new byte[] {'{', '}'} : Arrays.copyOfRange(bytes, start, end));
        kept.write('\n');
      }
      if (fault == null) {
        Counts ofKind = countsOf(kind);
        ofKind.read++;
        ofKind.ignored += taken ? 0 : 1;
      } else {
        // A message of one event is kept as it was sent, not as it was converted to a line.
        boolean alone =
            outermost && index == 1 && Bytes.skipSpace(bytes, end, bytes.length) == bytes.length;
        boolean asSent = alone && bytes != raw.payload() && end - start <= Limits.RECORD_BYTES;
        reject(
            kind,
            fault,
            asSent ? raw : raw.withMessageId(id).withRecord(bytes, start, end),
            refusals);
      }
    }
  }

  /** What was read, ignored and rejected since this was last asked. */
  List<Tally> takeTallies() {
    List<Tally> tallies = new ArrayList<>();
    counts.forEach((kind, n) -> tallies.add(new Tally(kind, n.read, 0, 0, n.ignored, n.rejected)));
    counts.clear();
    return tallies;
  }

  private void reject(StreamName kind, BadRecord why, RawRecord raw, Consumer<Rejected> refusals) {
    countsOf(kind).read++;
    countsOf(kind).rejected++;
    refusals.accept(new Rejected(kind, why.reason(), raw));
  }

  private Counts countsOf(StreamName kind) {
    Counts known = counts.get(kind); // Far quicker alone than within computeIfAbsent.
    return known != null ? known : counts.computeIfAbsent(kind, unused -> new Counts());
  }

  /** The payload as CSV rows or JSON lines. */
  static byte[] records(RawRecord raw, EventCells splitter) {
    byte[] bytes = raw.payload();
    if (raw.cut()) {
      throw BadRecord.tooLong();
    }
    splitter.expect(raw.csvHeader());
    int from = Bytes.markLength(bytes);
    if (raw.arrivalMillis() != null && Bytes.skipSpace(bytes, from, bytes.length) == bytes.length) {
      throw new BadRecord("empty", "the message holds no event");
    } else if (raw.csvHeader() != null || !JsonLines.isDocument(bytes, from, bytes.length)) {
      return bytes;
    }
    JsonLines lines = new JsonLines(false);
    byte[] converted = lines.convert(bytes, from, bytes.length);
    if (!lines.isComplete() && raw.arrivalMillis() != null) {
      throw new BadRecord("bad JSON", "the message ends before its brackets are closed");
    }
    return lines.isComplete() ? converted : bytes;
  }

  /**
   * The message's id for its first event, and one made from it for each further event. A rejected
   * event keeps its own, so that it is still told from the others when it is read again alone.
   */
  private static @Nullable String idOf(RawRecord raw, int index) {
    String id = raw.messageId();
    if (id == null) {
      return null;
    }
    int place = id.indexOf(BEFORE_PLACE);
    boolean none = Placeholders.isNoId(place < 0 ? id : id.substring(0, place));
    return none ? null : index == 0 ? id : id + BEFORE_PLACE + index;
  }

  /** Adds the event in the cells to the batch, unless its user is nobody, or one to ignore. */
  private boolean take(
      StreamName kind, @Nullable Long arrivalMillis, @Nullable String id, @Nullable AgeRule age) {
    int[] at = splitter.positions(kind);
    if (kind != StreamName.CALLS && isIgnored(at[USER_KEY])) {
      return false;
    }
    long timeMillis;
    if (arrivalMillis != null && !cells.has(at[TIME])) {
      timeMillis = arrivalMillis;
    } else {
      cells.require(at[TIME], "time", Limits.ID_CHARS);
      timeMillis = cells.timeMillis(at[TIME], times);
    }
    if (age != null) {
      age.check(timeMillis);
    }
    switch (kind) {
      case VIEWS -> writer.view(timeMillis, at);
      case SEARCHES -> writer.search(timeMillis, at);
      default -> writer.call(timeMillis, at, id, splitter.allowsDecimalComma());
    }
    return true;
  }

  private boolean isIgnored(int user) {
    return (!keepsPlaceholders && Placeholders.isIn(cells, user))
        || (alsoIgnored != null && cells.has(user) && alsoIgnored.test(cells.text(user)))
        || (!settings.ignoredUsers().isEmpty()
            && cells.has(user)
            && settings.ignoredUsers().contains(cells.text(user)));
  }
}
