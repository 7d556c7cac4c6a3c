package io.touchline.frames;

import io.touchline.intake.Outcome;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.intake.Sifted;
import io.touchline.library.LibraryTransform;
import io.touchline.wiring.Inputs;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Parses frame lines, or CSV rows under a header, into blocks of one tag each.
 *
 * <p>A record that is no frame comes out as rejected, with the reason and its text, and never stops
 * the pipeline. Live, an element's timestamp is taken as its time of arrival.
 *
 * <pre>{@code
 * Outcome<FrameBlock> frames = records.apply(ParseFrame.in(ZoneId.of("Asia/Shanghai")));
 * frames.values().apply(CountSteps.create());
 * }</pre>
 */
public final class ParseFrame extends LibraryTransform<RawRecord, Outcome<FrameBlock>> {

  private final ZoneId zone;
  private final Set<String> ignoredTags;
  private final CsvFrames csv;

  private final @Nullable SerializableFunction<RawRecord, Sifted> sieve;

  private ParseFrame(
      ZoneId zone,
      Set<String> ignoredTags,
      CsvFrames csv,
      @Nullable SerializableFunction<RawRecord, Sifted> sieve) {
    this.sieve = sieve;
    this.zone = zone;
    this.ignoredTags = ignoredTags;
    this.csv = csv;
  }

  /** Reads the tags' clocks, and counts club days, in this zone. */
  public static ParseFrame in(ZoneId zone) {
    return new ParseFrame(zone, Set.of(), CsvFrames.in(zone), null);
  }

  /** Leaves out these tags, and counts their frames as ignored. */
  public ParseFrame withIgnoredTags(Collection<String> tags) {
    return new ParseFrame(zone, Set.copyOf(tags), csv, sieve);
  }

  /** Reads CSV rows with other column names or another format of times. */
  public ParseFrame withCsv(CsvFrames reader) {
    return new ParseFrame(zone, ignoredTags, reader, sieve);
  }

  /** Passes each record through a sieve first, and counts what that removes as ignored. */
  @Internal
  public ParseFrame withSieve(SerializableFunction<RawRecord, Sifted> other) {
    return new ParseFrame(zone, ignoredTags, csv, other);
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.of("timeZone", zone, "ignoredTags", ignoredTags.size());
  }

  @Override
  protected boolean waitsForAllInput() {
    return false;
  }

  @Override
  protected Outcome<FrameBlock> steps(PCollection<RawRecord> records) {
    return new ParseFn(zone, ignoredTags, csv, sieve, Inputs.isLive(records)).applyTo(records);
  }

  /** What the transform does with one record, in plain Java. */
  public static void parse(
      RawRecord input,
      CsvFrames csv,
      long arrivalMillis,
      BlockBuilder to,
      Consumer<Rejected> refusals) {
    RawRecord raw = csv.withItsHeader(input);
    if (raw.csvHeader() == null) {
      to.addLines(raw, arrivalMillis, refusals);
    } else {
      csv.read(
          raw,
          frame -> to.add(frame, raw.origin(), arrivalMillis, refusals),
          refused -> to.reject(refused.reason(), refused.raw(), refusals));
    }
  }

  private static final class ParseFn extends BlockFn<RawRecord> {
    private final CsvFrames csv;

    private final @Nullable SerializableFunction<RawRecord, Sifted> sieve;

    ParseFn(
        ZoneId zone,
        Set<String> ignoredTags,
        CsvFrames csv,
        @Nullable SerializableFunction<RawRecord, Sifted> sieve,
        boolean live) {
      super(zone, ignoredTags, live);
      this.sieve = sieve;
      this.csv = csv;
    }

    @Override
    void add(RawRecord raw, Instant timestamp, BlockBuilder to, Consumer<Rejected> refusals) {
      long arrival =
          live ? timestamp.getMillis() : Objects.requireNonNullElse(raw.arrivalMillis(), 0L);
      Sifted sifted = sieve == null ? Sifted.untouched(raw) : sieve.apply(raw);
      to.ignore(sifted.removed());
      if (sifted.rest() != null) {
        parse(sifted.rest(), csv, arrival, to, refusals);
      }
    }
  }
}
