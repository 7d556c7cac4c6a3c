package io.touchline.stores.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.rows.Cells;
import io.touchline.stores.rows.Column;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a table's cells into lines of CSV. Every per-second row passes through here, which is why
 * it writes bytes itself and makes no String of a number or a time. For one thread.
 */
public final class CsvCells implements Cells {
  private final Table table;
  private final Column[] columns;
  private final Consumer<Line> lines;
  private final TimeCells times;
  private final ByteBuilder line = new ByteBuilder();
  private final SortKey key = new SortKey();

  /** Each column's last text, which the next row mostly repeats. */
  private final @Nullable Text[] texts;

  private int column;
  private long latestMillis;
  private long inputs;

  private record Text(String value, byte[] plain, byte[] cell) {}

  public CsvCells(Table table, ZoneId zone, Consumer<Line> lines) {
    this.table = table;
    this.lines = lines;
    columns = table.columns().toArray(Column[]::new);
    times = new TimeCells(zone);
    texts = new Text[columns.length];
  }

  public static byte[] header(Table table) {
    return (String.join(",", table.names()) + "\n").getBytes(UTF_8);
  }

  /** Writes a row of this table, or one stored with other columns, which are matched by name. */
  public void write(Row row) {
    for (Column wanted : columns) {
      Object value = row.get(wanted.name());
      if (value instanceof Long integer) {
        integer(integer);
      } else if (value instanceof Double decimal) {
        number(decimal);
      } else if (value instanceof OffsetDateTime time) {
        time(time.toInstant().toEpochMilli());
      } else if (value instanceof LocalDate day) {
        day(day);
      } else {
        text((String) value);
      }
    }
    endRow();
  }

  @Override
  public Cells text(@Nullable String value) {
    if (value == null || value.isEmpty()) {
      return empty();
    }
    Text text = texts[column];
    if (text == null || !text.value().equals(value)) {
      text =
          new Text(
              value, value.getBytes(UTF_8), quoted(FormulaEscape.guard(value)).getBytes(UTF_8));
      texts[column] = text;
    }
    if (inKey()) {
      key.text(text.plain());
    }
    line.add(text.cell());
    return next();
  }

  @Override
  public Cells integer(long value) {
    return scaled(Math.multiplyExact(value, columns[column].scale()));
  }

  @Override
  public Cells number(double value) {
    return Double.isFinite(value) ? scaled(columns[column].scaled(value)) : empty();
  }

  @Override
  public Cells time(long epochMillis) {
    if (inKey()) {
      key.number(epochMillis);
    }
    times.write(epochMillis, line);
    return next();
  }

  @Override
  public Cells day(LocalDate day) {
    if (inKey()) {
      key.number(day.toEpochDay());
    }
    line.add(day.toString().getBytes(UTF_8));
    return next();
  }

  @Override
  public Cells empty() {
    if (inKey()) {
      key.empty();
    }
    return next();
  }

  @Override
  public Cells version(long latestMillis, long inputs) {
    this.latestMillis = latestMillis;
    this.inputs = inputs;
    return this;
  }

  /** With {@link #inputs}, the {@link #version} of the line that is being handed on. */
  public long latestMillis() {
    return latestMillis;
  }

  public long inputs() {
    return inputs;
  }

  @Override
  public void endRow() {
    if (column != columns.length) {
      throw new IllegalStateException(
          "a row of " + table.name() + " has " + column + " cells, not " + columns.length);
    }
    column = 0;
    lines.accept(new Line(key.take(), line.take()));
  }

  private Cells scaled(long value) {
    if (inKey()) {
      key.number(value);
    }
    line.addNumber(value, columns[column].decimals());
    return next();
  }

  private boolean inKey() {
    return column < table.keyColumns();
  }

  private Cells next() {
    line.add(++column < columns.length ? ',' : '\n');
    return this;
  }

  /** Semicolons and tabs are quoted too, since a spreadsheet may be set to split at them. */
  public static String quoted(String text) {
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next == ','
          || next == '"'
          || next == '\n'
          || next == '\r'
          || next == ';'
          || next == '\t') {
        return '"' + text.replace("\"", "\"\"") + '"';
      }
    }
    return text;
  }
}
