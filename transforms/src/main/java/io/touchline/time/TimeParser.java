package io.touchline.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.intake.BadRecord;
import io.touchline.intake.DateOrder;
import io.touchline.intake.Limits;
import io.touchline.text.Bytes;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.Collection;
import java.util.Collections;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads times as input writes them. docs/input.md lists the forms. */
public final class TimeParser implements Serializable {
  /** The format of a spreadsheet's day numbers. */
  private static final String EXCEL = "excel";

  private static final LocalDateTime EXCEL_DAY_ZERO = LocalDateTime.parse("1899-12-30T00:00");

  /** 1980 to 2099 as day numbers. */
  private static final int FIRST_EXCEL_DAY = 29_221;

  private static final int END_EXCEL_DAY = 73_051;

  /**
   * As seconds this is the year 5138 and as milliseconds 1973, so the two ranges never meet. The
   * same holds for each finer unit, at a thousand times as much.
   */
  private static final long LEAST_MILLIS = 100_000_000_000L;

  private static final long NEAR_MILLIS = 5000;

  private static final Pattern DECIMAL =
      Pattern.compile("-?\\d{1,20}([.,]\\d{1,20})?([eE]\\+?\\d{1,2})?");
  private static final Pattern ROUNDED_BY_A_SPREADSHEET =
      Pattern.compile("\\d[.,]\\d{1,5}E\\+\\d+");

  private final ZoneId zone;
  private final ZoneRules rules;
  private final @Nullable String pattern;
  private final @Nullable DateOrder order;
  private final transient @Nullable TimeFormat format;
  private final transient @Nullable DateSurvey survey;

  // Any value of these gives right times, so threads may share them.
  private transient @Nullable KnownMinute lastMinute;
  private transient long lastMillis;

  private TimeParser(
      ZoneId zone,
      @Nullable String pattern,
      @Nullable DateOrder order,
      @Nullable DateSurvey survey) {
    this.zone = zone;
    this.rules = zone.getRules();
    this.pattern = pattern;
    this.order = order;
    this.format =
        pattern == null || EXCEL.equalsIgnoreCase(pattern) ? null : new TimeFormat(pattern);
    this.survey = survey;
  }

  /** Takes a time that has no offset to be in this zone. */
  public static TimeParser in(ZoneId zone) {
    return new TimeParser(zone, null, null, null);
  }

  /** Tries a {@code DateTimeFormatter} pattern, or {@code excel}, before the usual forms. */
  public TimeParser withFormat(@Nullable String newPattern) {
    return new TimeParser(zone, newPattern, order, survey);
  }

  public TimeParser withZone(ZoneId newZone) {
    return new TimeParser(newZone, pattern, order, survey);
  }

  /** Reads {@code 01/03/2025} in its file's order. With none, such a date is refused. */
  public TimeParser inOrder(@Nullable DateOrder ofFile) {
    return ofFile == order ? this : new TimeParser(zone, pattern, ofFile, survey);
  }

  /** Tells a survey of each date whose order is open, and reads it in the first that fits. */
  public TimeParser reportingTo(DateSurvey ofFile) {
    return new TimeParser(zone, pattern, order, ofFile);
  }

  /** Whether a survey wants to hear of times that are of no other use. */
  public boolean isReporting() {
    return survey != null;
  }

  public ZoneId zone() {
    return zone;
  }

  /**
   * Unix milliseconds, within {@link Limits}.
   *
   * @throws BadRecord if the text is not such a time
   */
  public long parse(String text) {
    byte[] bytes = text.strip().getBytes(UTF_8);
    return parse(bytes, 0, bytes.length);
  }

  /** As {@link #parse(String)}, for text with no space around it. */
  public long parse(byte[] bytes, int from, int to) {
    KnownMinute minute = lastMinute;
    long millis = minute == null ? KnownMinute.OTHER : minute.millis(bytes, from, to);
    return millis >= Limits.EARLIEST_MILLIS && millis < Limits.END_MILLIS
        ? millis
        : parseAnew(bytes, from, to);
  }

  private long parseAnew(byte[] bytes, int from, int to) {
    long millis;
    try {
      String iso = format == null ? null : format.toIso(Bytes.text(bytes, from, to));
      millis = iso == null ? usualForm(bytes, from, to) : isoForm(iso);
    } catch (DateTimeException e) {
      throw new BadRecord(
          "bad time",
          BadRecord.quote(Bytes.text(bytes, from, to))
              + (pattern == null
                  ? " is neither ISO 8601 nor a Unix time in full; for another form, add --timeFormat"
                  : " fits neither ISO 8601 nor --timeFormat=" + pattern));
    }
    if (millis < Limits.EARLIEST_MILLIS || millis >= Limits.END_MILLIS) {
      return dayNumber(Bytes.text(bytes, from, to));
    }
    // Input in no order would pay for a template at each time, and never use one.
    if (format == null && Math.abs(millis - lastMillis) < NEAR_MILLIS) {
      lastMinute = KnownMinute.of(bytes, from, to, millis);
    }
    lastMillis = millis;
    return millis;
  }

  /** The text as it can be read without this parser's format: in ISO 8601, if it is in that. */
  public String plain(String text) {
    if (format != null) {
      return Objects.requireNonNullElse(format.toIso(text), text);
    } else if (pattern == null || !text.matches("\\d{5}([.,]\\d+)?")) {
      return text;
    }
    LocalDateTime time = LocalDateTime.ofInstant(Instant.ofEpochMilli(parse(text)), zone);
    return text.matches("\\d+") ? time.toLocalDate().toString() : time.toString();
  }

  /** Whether the zone's clocks show this instant's time twice, as they go back. */
  public boolean isInRepeatedHour(long millis) {
    return rules.getValidOffsets(LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), zone)).size()
        > 1;
  }

  private long isoForm(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return YearFirstTime.millis(bytes, 0, bytes.length, rules);
  }

  private long usualForm(byte[] bytes, int from, int to) {
    long whole = 0;
    int at = from;
    while (at < to && at - from < 18 && Bytes.isDigit(bytes[at])) {
      whole = whole * 10 + bytes[at++] - '0';
    }
    if (at == to && at > from && whole < 1000 * LEAST_MILLIS) {
      return whole < LEAST_MILLIS ? whole * 1000 : whole;
    } else if (at < to && (at - from == 4 || (at - from == 8 && bytes[at] == 'T'))) {
      return YearFirstTime.millis(bytes, from, to, rules);
    }
    String text = Bytes.text(bytes, from, to);
    if (!DECIMAL.matcher(text).matches() || ROUNDED_BY_A_SPREADSHEET.matcher(text).matches()) {
      return writtenDate(text);
    }
    BigDecimal millis = new BigDecimal(text.replace(',', '.')).movePointRight(3);
    for (int finer = 0; finer < 3 && millis.doubleValue() >= 1000 * LEAST_MILLIS; finer++) {
      millis = millis.movePointLeft(3);
    }
    return millis.max(BigDecimal.ZERO).min(BigDecimal.valueOf(Limits.END_MILLIS)).longValue();
  }

  private long writtenDate(String text) {
    WrittenDate date = WrittenDate.of(text);
    if (date == null || date.readings().isEmpty() || isMeantByPattern(date)) {
      throw new DateTimeException("not a time");
    }
    Collection<LocalDate> days = date.readings().values();
    LocalDate day = days.iterator().next();
    if (survey != null && !date.mark().isEmpty()) {
      survey.add(date, text);
    } else if (order != null && date.readings().containsKey(order)) {
      day = date.readings().get(order);
    } else if (Collections.frequency(days, day) < days.size()) {
      throw DateSurvey.ambiguous(text, date.readings().keySet());
    }
    return isoForm(day + " " + date.timeOfDay());
  }

  /** Under {@code MM/dd/yyyy}, {@code 25/03/2024} shows a mistake, and is not quietly turned. */
  private boolean isMeantByPattern(WrittenDate date) {
    return pattern != null
        && !date.mark().isEmpty()
        && Stream.of("d", "M")
            .anyMatch(letter -> Objects.requireNonNull(pattern).contains(letter + date.mark()));
  }

  /** The last reading left for what is no time in range: as days since the end of 1899. */
  private long dayNumber(String text) {
    double days = DECIMAL.matcher(text).matches() ? Double.parseDouble(text.replace(',', '.')) : 0;
    boolean fits = days >= FIRST_EXCEL_DAY && days < END_EXCEL_DAY;
    if (fits && EXCEL.equalsIgnoreCase(pattern)) {
      Duration since = Duration.ofMillis(Math.round(days * LocalDays.DAY_MILLIS));
      return EXCEL_DAY_ZERO.plus(since).atZone(zone).toInstant().toEpochMilli();
    }
    throw new BadRecord(
        "time out of range",
        BadRecord.quote(text)
            + " is not in the years 1980 to 2099"
            + (fits ? "; if it is a spreadsheet's day number, add --timeFormat=excel" : ""));
  }

  private Object readResolve() {
    return new TimeParser(zone, pattern, order, null);
  }
}
