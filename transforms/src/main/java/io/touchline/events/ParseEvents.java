package io.touchline.events;

import io.touchline.intake.Notice;
import io.touchline.intake.Outcome;
import io.touchline.intake.RawRecord;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.library.LibraryTransform;
import io.touchline.time.TimeParser;
import io.touchline.wiring.Inputs;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Parses views, searches and calls from JSON or CSV: a batch of events for each message or chunk.
 *
 * <pre>{@code
 * Outcome<EventBatch> views =
 *     messages.apply(
 *         ParseEvents.of(StreamName.VIEWS)
 *             .withTimeZone(ZoneId.of("Asia/Shanghai"))
 *             .withColumns(StreamName.VIEWS, "userKey:CustomerID"));
 * }</pre>
 *
 * <p>A record that cannot be read is rejected alone, with its reason. With unbounded input, so is
 * an event that is too old at its arrival, or more than an hour ahead of it. If an element's
 * timestamp is before its record's arrival, as in a queue's backlog, age is measured at the
 * timestamp. The tallies count what was read, ignored and rejected.
 */
public final class ParseEvents extends LibraryTransform<RawRecord, Outcome<EventBatch>> {

  private final EventSettings format;
  private final MaxAge maxAge;

  private final @Nullable Absent absent;

  /** Asked before each message for more users to ignore; null if there are none. */
  @Internal
  public interface Absent extends Serializable {
    @Nullable Predicate<String> now();
  }

  private ParseEvents(EventSettings format, MaxAge maxAge, @Nullable Absent absent) {
    this.absent = absent;
    this.format = format;
    this.maxAge = maxAge;
  }

  /** Events of one kind, or with {@code APP_EVENTS} of all three, told apart by {@code type}. */
  public static ParseEvents of(StreamName stream) {
    return new ParseEvents(EventSettings.of(stream), MaxAge.DEFAULT, null);
  }

  /** The zone of times that have no offset; UTC if not set. */
  public ParseEvents withTimeZone(ZoneId zone) {
    return with(format.times().withZone(zone), format.ignoredUsers());
  }

  /** A {@code DateTimeFormatter} pattern, for times that do not start with their year. */
  public ParseEvents withTimeFormat(@Nullable String pattern) {
    return with(format.times().withFormat(pattern), format.ignoredUsers());
  }

  @Internal
  public ParseEvents withTimes(TimeParser times) {
    return with(times, format.ignoredUsers());
  }

  /** Other names for one kind's fields, as {@code time:InvoiceDate,userKey:CustomerID}. */
  public ParseEvents withColumns(StreamName kind, @Nullable String mapping) {
    return new ParseEvents(format.withColumns(kind, mapping), maxAge, absent);
  }

  /**
   * The field that says an event's kind, and its values, as {@code event:view=Topic
   * Viewed,search=Searched}. Events of other kinds then count as ignored.
   */
  public ParseEvents withEventTypes(@Nullable String types) {
    return new ParseEvents(
        format.withTypes(types == null ? null : EventTypes.parse(types)), maxAge, absent);
  }

  /** Users whose views and searches are left out, and counted as ignored. */
  public ParseEvents withIgnoredUsers(Collection<String> userKeys) {
    return with(format.times(), Set.copyOf(userKeys.stream().map(Texts::composed).toList()));
  }

  /** How old a live event may be at its arrival; two days if not set. */
  public ParseEvents withMaxAge(Duration age) {
    return new ParseEvents(format, MaxAge.of(age), absent);
  }

  /** Also ignores users who become known while the job runs. */
  @Internal
  public ParseEvents withAbsent(Absent users) {
    return new ParseEvents(format, maxAge, users);
  }

  private ParseEvents with(TimeParser times, Set<String> ignored) {
    return new ParseEvents(
        new EventSettings(format.stream(), format.columns(), times, ignored, format.types()),
        maxAge,
        absent);
  }

  @Internal
  public EventSettings format() {
    return format;
  }

  @Internal
  public EventParser newParser() {
    return new EventParser(format);
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.of(
        "stream",
        format.stream().label(),
        "timeZone",
        format.times().zone(),
        "ignoredUsers",
        format.ignoredUsers().size(),
        "maxAge",
        maxAge.duration());
  }

  @Override
  protected boolean waitsForAllInput() {
    return false;
  }

  @Override
  protected Outcome<EventBatch> steps(PCollection<RawRecord> input) {
    boolean live = Inputs.isLive(input);
    Outcome<EventBatch> parsed =
        SideOutputs.apply("Parse", input, new ParseFn(live), EventBatch.class);
    if (live) {
      return parsed;
    }
    List<PCollection<Notice>> notices = new ArrayList<>(parsed.notices());
    notices.add(parsed.values().apply("LetterCase", new FindCaseVariants()));
    if (format.types() != null && format.ignoresOtherKinds()) {
      notices.add(
          parsed
              .tallies()
              .apply("OneKey", WithKeys.of(0))
              .apply("AllTallies", GroupByKey.create())
              .apply(
                  "UnmatchedTypes",
                  FlatMapElements.into(TypeDescriptor.of(Notice.class))
                      .via(all -> unmatched(all.getValue()))));
    }
    return new Outcome<>(parsed.values(), parsed.rejected(), parsed.tallies(), notices);
  }

  /**
   * A notice for each kind that {@code --eventTypes} names and that has no event in the tallies.
   */
  @Internal
  public List<Notice> unmatched(Iterable<Tally> tallies) {
    EventTypes types = format.types();
    if (types == null || !format.ignoresOtherKinds()) {
      return List.of();
    }
    List<StreamName> kinds = new ArrayList<>(format.stream().kinds());
    kinds.retainAll(types.kinds().values());
    tallies.forEach(
        tally -> kinds.removeIf(kind -> kind == tally.stream() && tally.read() > tally.ignored()));
    return kinds.stream().map(types::unmatched).toList();
  }

  final class ParseFn extends DoFn<RawRecord, EventBatch> {
    private final boolean live;
    private transient EventParser parser;
    private transient Instant latest;

    ParseFn(boolean live) {
      this.live = live;
    }

    @Setup
    public void setup() {
      parser = new EventParser(format);
    }

    @StartBundle
    public void startBundle() {
      latest = GlobalWindow.TIMESTAMP_MIN_VALUE;
    }

    @ProcessElement
    public void parse(ProcessContext context) throws IOException {
      RawRecord raw = context.element();
      if (context.timestamp().equals(Past.STAMP)) {
        Past past = Past.unpack(raw);
        context.output(past.batch());
        past.rejected().forEach(one -> context.output(SideOutputs.REJECTED, one));
        past.tallies().forEach(one -> context.output(SideOutputs.TALLIES, one));
        past.gaps()
            .forEach(gap -> context.output(SideOutputs.NOTICES, Notice.of(format.stream(), gap)));
        return;
      } else if (raw.gap() != null) {
        context.output(SideOutputs.NOTICES, Notice.of(format.stream(), raw.gap()));
        return;
      }
      Instant timestamp = context.timestamp();
      long arrival = raw.arrivalMillis() == null ? timestamp.getMillis() : raw.arrivalMillis();
      // State is kept by the watermark, which the timestamp is not behind. One before 1970 is
      // unset.
      long since = timestamp.getMillis() < 0 ? arrival : Math.min(arrival, timestamp.getMillis());
      AgeRule age = live ? new AgeRule(since, arrival, maxAge) : null;
      parser.alsoIgnore(absent == null ? null : absent.now());
      EventBatch batch =
          parser.parse(raw, age, rejected -> context.output(SideOutputs.REJECTED, rejected));
      if (!batch.isEmpty()) {
        context.output(batch);
      }
      Instant read = since < arrival ? Instant.ofEpochMilli(arrival) : timestamp;
      latest = read.isAfter(latest) ? read : latest;
    }

    @FinishBundle
    public void finishBundle(FinishBundleContext context) {
      for (Tally tally : parser.takeTallies()) {
        context.output(SideOutputs.TALLIES, tally, latest, GlobalWindow.INSTANCE);
      }
    }
  }
}
