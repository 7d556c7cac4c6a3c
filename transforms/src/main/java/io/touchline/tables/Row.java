package io.touchline.tables;

import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.intake.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.IntFunction;
import org.apache.beam.sdk.annotations.Internal;

/** A row of a {@link Table}. A cell that is not what is asked for is a {@link #mistake}. */
@Internal
public final class Row {
  private final String file;
  private final int line;
  private final Columns columns;
  private final int[] positions;
  private final Csv csv;
  private final Cells cells;

  Row(String file, int line, Columns columns, int[] positions, Csv csv, Cells cells) {
    this.file = file;
    this.line = line;
    this.columns = columns;
    this.positions = positions;
    this.csv = csv;
    this.cells = cells;
  }

  /** Where the row starts in its file, from 1. */
  public int line() {
    return line;
  }

  /** Whether the field has a column, and this row a value in it. */
  public boolean has(String field) {
    return cells.has(positions[columns.indexOf(field)]);
  }

  public String text(String field) {
    return read(field, cells::text);
  }

  public double number(String field) {
    return read(field, cell -> cells.number(cell, field, csv.allowsDecimalComma()));
  }

  public long timeMillis(String field, Times times) {
    return read(field, cell -> cells.timeMillis(cell, times));
  }

  /** A date, or the date of a time. */
  public LocalDate date(String field, Times times) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(timeMillis(field, times)), times.zone());
  }

  /** An error that names the file and the line. */
  public IllegalArgumentException mistake(String why) {
    return Table.mistake(file, line, why);
  }

  private <T> T read(String field, IntFunction<T> reader) {
    int cell = positions[columns.indexOf(field)];
    try {
      cells.require(cell, field, Limits.ID_CHARS);
      return reader.apply(cell);
    } catch (BadRecord e) {
      throw mistake(e.reason());
    }
  }
}
