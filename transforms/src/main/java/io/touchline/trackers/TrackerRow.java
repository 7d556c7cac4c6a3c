package io.touchline.trackers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.formats.Columns;
import io.touchline.formats.RecordCells;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.time.TimeParser;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row after another under a layout, with readings in a frame's units. Whatever is wrong with a
 * row is thrown as a {@link BadRecord}. Not thread-safe.
 */
@SuppressWarnings("EnumOrdinal") // They are never stored.
public final class TrackerRow {
  /** Far beyond any sensor or map grid. */
  private static final double LARGEST = 1e8;

  private static final byte[][] NOT_MEASURED =
      Stream.of("na", "n/a", "nan", "#n/a", "null", "-")
          .map(text -> text.getBytes(UTF_8))
          .toArray(byte[][]::new);

  private static final FrameField[] MEASURED =
      Arrays.stream(FrameField.values())
          .filter(field -> field.kind != FrameUnit.Kind.NONE && field != FrameField.TIME)
          .toArray(FrameField[]::new);

  final RecordCells cells = new RecordCells();
  private final FrameLayout layout;
  private final TimeParser times;

  // The layout's maps by the fields' ordinals, since each row asks them a hundred times.
  private final int[] columns;
  private final double[] unitSizes;

  private long minuteNotRepeated = -1;

  public TrackerRow(FrameLayout layout, TimeParser times) {
    this.layout = layout;
    columns =
        Stream.of(FrameField.values())
            .mapToInt(field -> layout.columns().getOrDefault(field, Columns.ABSENT))
            .toArray();
    unitSizes =
        Stream.of(FrameField.values())
            .map(layout.units()::get)
            .mapToDouble(unit -> unit == null ? 1 : unit.size)
            .toArray();
    if (layout.header().line().startsWith(FrameLayout.OWN)) {
      this.times = TimeParser.in(times.zone());
    } else {
      this.times = timeUnit().equalsIgnoreCase("UTC") ? times.withZone(ZoneOffset.UTC) : times;
    }
  }

  /** Goes on to another row. */
  public void read(byte[] bytes, int from, int to) {
    layout.header().csv().split(bytes, from, to, cells);
    layout.header().requireWidth(cells, false);
  }

  /** Goes on to a row that may be faulty, keeps what cells it can, and says whether it is whole. */
  public boolean readLeniently(byte[] row) {
    cells.clear();
    try {
      read(row, 0, row.length);
      return true;
    } catch (BadRecord faulty) {
      return false;
    }
  }

  /** Whether the field has a column, and the row a value there. */
  public boolean has(FrameField field) {
    int cell = cell(field);
    return cells.has(cell) && (cells.endsInDigit(cell) || !isNotMeasured(cell));
  }

  /** Whether a sensor measured. Its reading is there whole or not at all: an empty y is not 0. */
  public boolean hasAll(List<FrameField> sensor) {
    FrameField lacking = null;
    boolean any = false;
    for (FrameField field : sensor) {
      if (has(field)) {
        any = true;
      } else if (lacking == null) {
        lacking = field;
      }
    }
    if (any && lacking != null) {
      throw new BadRecord("missing field", lacking.label() + " has no value");
    }
    return any;
  }

  public String tag() {
    return Objects.requireNonNullElseGet(layout.tag(), () -> text(FrameField.TAG));
  }

  /** The field of play; {@code 1} if there is no such column. */
  public String field() {
    return cell(FrameField.FIELD) == Columns.ABSENT ? "1" : text(FrameField.FIELD);
  }

  public @Nullable String player() {
    return has(FrameField.PLAYER) ? text(FrameField.PLAYER) : layout.player();
  }

  public boolean isCharging() {
    return has(FrameField.CHARGING) && cells.flag(cell(FrameField.CHARGING), "charging");
  }

  /** 0 if it was not measured. */
  public double number(FrameField field) {
    if (!has(field)) {
      return 0;
    }
    double value = written(field) * unitSizes[field.ordinal()];
    boolean possible =
        switch (field) {
          case LATITUDE -> Math.abs(value) <= 90;
          case LONGITUDE -> Math.abs(value) <= 180;
          case HEART_RATE, BATTERY -> value >= 0 && value <= LARGEST;
          default -> Math.abs(value) <= LARGEST;
        };
    if (!possible) {
      throw new BadRecord("bad number", field.label() + " cannot be " + text(field));
    }
    return value;
  }

  /**
   * The row's time in Unix milliseconds.
   *
   * @param given its entry in {@link TimedHeader#times}
   */
  public long timeMillis(long given) {
    if (given >= Limits.EARLIEST_MILLIS) {
      return given;
    } else if (given == FileClock.NONE) {
      throw new BadRecord(
          "bad time",
          BadRecord.quote(text(FrameField.TIME))
              + " is not of the form, or in the years, of the file's other times");
    }
    long millis = time(times);
    long minute = millis / 60_000;
    // With no server time to tell them apart, two hours of frames would be mixed into one track.
    if (minute == minuteNotRepeated || !times.isInRepeatedHour(millis)) {
      minuteNotRepeated = minute;
    } else if (time(times.withZone(ZoneOffset.MAX)) != millis) {
      throw new BadRecord(
          "repeated hour",
          BadRecord.quote(text(FrameField.TIME))
              + " comes twice as the clocks go back; write its offset, or give the offset of the device's clock as --timeZone=+02:00");
    }
    return millis + given;
  }

  private long time(TimeParser parser) {
    cells.require(cell(FrameField.TIME), "time", Limits.ID_CHARS);
    return has(FrameField.DATE) && FileClock.millisOfDay(text(FrameField.TIME)) >= 0
        ? parser.parse(text(FrameField.DATE) + " " + text(FrameField.TIME))
        : cells.timeMillis(cell(FrameField.TIME), parser);
  }

  /** All that it measured, by which two rows are told apart; nothing if a reading is faulty. */
  Map<FrameField, Double> readings() {
    Map<FrameField, Double> readings = new EnumMap<>(FrameField.class);
    try {
      for (FrameField field : MEASURED) {
        if (has(field)) {
          readings.put(field, number(field));
        }
      }
      return readings;
    } catch (BadRecord rejectedByTheParser) {
      return Map.of();
    }
  }

  /** What the header says after the name of the time column: a unit, a zone or a pattern. */
  String timeUnit() {
    int cell = cell(FrameField.TIME);
    List<String> names = layout.header().names();
    return cell < 0 || cell >= names.size() ? "" : ColumnName.of(names.get(cell)).unit();
  }

  ZoneId zone() {
    return times.zone();
  }

  /** A number as the file has it. */
  double written(FrameField field) {
    cells.require(cell(field), field.label(), Limits.ID_CHARS);
    return cells.number(cell(field), field.label(), layout.header().csv().allowsDecimalComma());
  }

  String text(FrameField field) {
    cells.require(cell(field), field.label(), Limits.ID_CHARS);
    return cells.text(cell(field));
  }

  private int cell(FrameField field) {
    return columns[field.ordinal()];
  }

  private boolean isNotMeasured(int cell) {
    for (int i = 0; i < NOT_MEASURED.length && cells.lengthInBytes(cell) <= 4; i++) {
      if (cells.equalsIgnoringCase(cell, NOT_MEASURED[i])) {
        return true;
      }
    }
    return false;
  }
}
