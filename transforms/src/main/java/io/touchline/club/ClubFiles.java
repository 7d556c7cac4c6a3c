package io.touchline.club;

import io.touchline.formats.Columns;
import io.touchline.formats.CsvFile;
import io.touchline.formats.CsvRow;
import io.touchline.frames.FrameBlock;
import io.touchline.intake.BadRecord;
import io.touchline.time.TimeParser;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a club's files are, and how they are read. A file that was not given is null.
 *
 * @param encoding the name of the files' character set
 */
public record ClubFiles(
    @Nullable String roster,
    @Nullable String periods,
    @Nullable String calendar,
    String encoding,
    TimeParser times)
    implements Serializable {

  private static final Pattern TIME_OF_DAY =
      Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)(:[0-5]\\d)?");

  /**
   * Reads them all, from any Beam file system.
   *
   * @throws IllegalArgumentException for a mistake, which it names with its file and line
   */
  public Club read() {
    List<String> remarks = new ArrayList<>();
    Roster players = readRoster(rows(roster, ClubTable.ROSTER, remarks));
    return new Club(
        times.zone(),
        players,
        readPeriods(rows(periods, ClubTable.PERIODS, remarks), players),
        readCalendar(rows(calendar, ClubTable.CALENDAR, remarks)),
        remarks);
  }

  /** A club of which only the text of its roster is known. */
  public static Club ofRoster(String text, TimeParser times) {
    ClubFiles none = new ClubFiles(null, null, null, "UTF-8", times);
    List<CsvRow> rows =
        ClubSheets.open("roster", "roster", text.getBytes(StandardCharsets.UTF_8)).rows();
    return new Club(
        times.zone(), none.readRoster(rows), Periods.NONE, ClubCalendar.NONE, List.of());
  }

  /** Of the files that were given. */
  public List<String> paths() {
    return Stream.of(roster, periods, calendar).filter(Objects::nonNull).toList();
  }

  /**
   * The text of one of the files, as it can be read without {@code --encoding} and {@code
   * --timeFormat}.
   *
   * @param option the file's, such as {@code roster}
   */
  public static String plainText(String option, String path, Charset encoding, TimeParser times) {
    List<String> dates = List.of("from", "until", "start", "end", "day");
    return CsvFile.rewritten(path, encoding, columnsOf(option), dates, times::plain);
  }

  static Columns columnsOf(String option) {
    return switch (option) {
      case "roster" -> ClubTable.ROSTER.columns();
      case "periods" -> ClubTable.PERIODS.columns();
      case "calendar" -> ClubTable.CALENDAR.columns();
      default -> Pitches.COLUMNS;
    };
  }

  private List<CsvRow> rows(@Nullable String path, ClubTable table, List<String> remarks) {
    return path == null ? List.of() : table.read(path, Charset.forName(encoding), remarks::add);
  }

  private Roster readRoster(List<CsvRow> rows) {
    TimeParser dates = CsvFile.timesOf(rows, times, "from", "until");
    List<RosterRow> dated = rows.stream().map(row -> RosterRow.of(row, dates)).toList();
    Roster all = new Roster();
    for (RosterRow row : dated) {
      Roster.Entry entry = row.entry(dated);
      row.cells().check(() -> all.add(entry));
    }
    return all;
  }

  private Periods readPeriods(List<CsvRow> rows, Roster known) {
    TimeParser dates = CsvFile.timesOf(rows, times, "start", "end");
    Periods all = new Periods();
    for (CsvRow row : rows) {
      String name = row.words("name");
      long start = row.timeMillis("start", dates);
      long end = row.timeMillis("end", dates);
      String field = row.has("field") ? row.text("field") : null;
      List<String> players =
          row.list("players").stream().map(one -> playerOrTag(row, one, known)).sorted().toList();
      boolean exclude = row.has("exclude") && isYes(row, "exclude");
      row.check(() -> all.add(new Period(name, start, end, field, players, exclude)));
    }
    return all;
  }

  /** {@code Tag 9} is a tag, also one that the roster lacks; any other stranger is a slip. */
  private static String playerOrTag(CsvRow row, String written, Roster known) {
    if (!known.knows(written) && written.startsWith("Tag ")) {
      return written.substring("Tag ".length());
    } else if (known.isEmpty() || known.knows(written)) {
      return written;
    }
    throw row.mistake(
        "the roster has no player or tag %s; write names as it does, between semicolons"
            .formatted(BadRecord.quote(written)));
  }

  private ClubCalendar readCalendar(List<CsvRow> rows) {
    TimeParser dates = CsvFile.timesOf(rows, times, "day");
    ClubCalendar all = new ClubCalendar();
    for (CsvRow row : rows) {
      LocalDate day = row.date("day", dates);
      ClubCalendar.Entry entry =
          new ClubCalendar.Entry(
              row.words("name"),
              row.words("type").toLowerCase(Locale.ROOT),
              row.has("field") ? row.text("field") : null,
              row.has("start") ? startMillis(row, day, dates) : null);
      row.check(() -> all.add(day, entry));
    }
    return all;
  }

  /** A time of day, or a whole time, on a club day. */
  static long startMillis(CsvRow row, LocalDate day, TimeParser times) {
    Matcher time = TIME_OF_DAY.matcher(row.text("start"));
    if (time.matches()) {
      int hour = Integer.parseInt(time.group(1));
      return day.plusDays(hour < FrameBlock.DAY_BEGINS_AT_HOUR ? 1 : 0)
          .atTime(hour, Integer.parseInt(time.group(2)))
          .atZone(times.zone())
          .toInstant()
          .toEpochMilli();
    }
    long millis =
        row.text("start").length() > "12:00:00 PM".length() ? row.timeMillis("start", times) : 0;
    if (millis < Club.startOf(day, times.zone())
        || millis >= Club.startOf(day.plusDays(1), times.zone())) {
      throw row.mistake(
          "start is %s; give a time on %s, as 15:00"
              .formatted(BadRecord.quote(row.text("start")), day));
    }
    return millis;
  }

  private static boolean isYes(CsvRow row, String field) {
    return switch (row.text(field).toLowerCase(Locale.ROOT)) {
      case "yes", "y", "true", "1", "x" -> true;
      case "no", "n", "false", "0" -> false;
      default ->
          throw row.mistake(field + " is " + BadRecord.quote(row.text(field)) + "; give yes or no");
    };
  }
}
