package io.touchline.stores.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvReader;
import io.touchline.stores.read.FileErrors;
import io.touchline.stores.rows.Column;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.TimeText;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads back what {@link CsvCells} wrote. For one thread. */
public final class CsvRows {
  private final Table known;
  private final Table table;

  /**
   * @param header the file's own, which decides the columns; {@code known} gives their types
   */
  public CsvRows(Table known, String header) {
    this.known = known;
    List<Column> columns = new ArrayList<>();
    for (String name : header.strip().split(",", -1)) {
      int index = known.indexOf(name);
      columns.add(index < 0 ? Column.text(name) : known.columns().get(index));
    }
    int key = known.keyColumns();
    if (columns.size() < key || !columns.subList(0, key).equals(known.columns().subList(0, key))) {
      throw new IllegalArgumentException(
          "its header does not begin with " + String.join(",", known.names().subList(0, key)));
    }
    table = new Table(known.name(), columns, key);
  }

  /** The rows of whole lines, parsed as the stream is read. */
  public Stream<Row> parse(String lines) {
    return CsvReader.builder().ofCsvRecord(lines).stream().map(record -> row(record.getFields()));
  }

  /**
   * One row, with any line ends after it. Setting up the library would cost more than most rows.
   */
  public Row parseOne(String line) {
    if (line.indexOf('"') >= 0) {
      return parse(line).findFirst().orElseThrow();
    }
    int end = line.length();
    while (line.charAt(end - 1) == '\n' || line.charAt(end - 1) == '\r') {
      end--;
    }
    return row(List.of(line.substring(0, end).split(",", -1)));
  }

  /** The rows that follow a file's header, parsed as the stream is read. */
  public Stream<Row> parse(Reader lines) {
    return CsvReader.builder().ofCsvRecord(lines).stream().map(record -> row(record.getFields()));
  }

  /** Reads a whole file's header. */
  public static CsvRows ofFile(Table known, byte[] file) {
    return new CsvRows(known, new String(file, 0, bodyOf(file), UTF_8));
  }

  /** What to throw for a file that could not be parsed. */
  public static UncheckedIOException damaged(Path file, RuntimeException cause) {
    String why = " is not as Touchline wrote it (" + cause.getMessage() + "); run the replay again";
    return FileErrors.unchecked(new IOException(file + why));
  }

  /** Where a file's rows begin. */
  public static int bodyOf(byte[] file) {
    int at = 0;
    while (at < file.length && file[at++] != '\n') {}
    return at;
  }

  /** The place of a column in the header, or -1. */
  public int indexOf(String column) {
    return table.indexOf(column);
  }

  /** A cursor over the whole lines from a place on. */
  public RowCursor cursor(byte[] text, int from) {
    return new RowCursor(text, from, table.columns().size());
  }

  /**
   * The same rows as lines of the known table. Where the columns are the same, a line stays as it
   * is and only its key is read.
   */
  public void lines(byte[] text, int from, ZoneId zone, Consumer<Line> out) {
    if (!table.equals(known)) {
      parse(new String(text, from, text.length - from, UTF_8))
          .forEach(new CsvCells(known, zone, out)::write);
      return;
    }
    SortKey key = new SortKey();
    for (RowCursor row = cursor(text, from); row.next(); ) {
      out.accept(new Line(keyOf(row, key), row.line()));
    }
  }

  byte[] keyOf(RowCursor row, SortKey key) {
    for (int i = 0; i < table.keyColumns(); i++) {
      Column column = table.columns().get(i);
      switch (column.type()) {
        case TEXT -> key.text(row.text(i).getBytes(UTF_8));
        case TIME -> key.number(row.epochMillis(i));
        default ->
            key.add(row.text(i).isEmpty() ? null : value(column, row.text(i)), column.scale());
      }
    }
    return key.take();
  }

  private Row row(List<String> cells) {
    List<Column> columns = table.columns();
    if (cells.size() != columns.size()) {
      throw new IllegalArgumentException(
          "a row has " + cells.size() + " cells, not " + columns.size());
    }
    List<@Nullable Object> values = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      String cell = cells.get(i);
      values.add(cell.isEmpty() ? null : value(columns.get(i), cell));
    }
    return new Row(table, values);
  }

  private static Object value(Column column, String cell) {
    return switch (column.type()) {
      case TEXT -> FormulaEscape.unguard(cell);
      case INTEGER -> Long.valueOf(cell);
      case DECIMAL -> decimal(cell);
      case TIME -> TimeText.parse(cell);
      case DAY -> LocalDate.parse(cell);
    };
  }

  private static double decimal(String cell) {
    byte[] bytes = cell.getBytes(UTF_8);
    return RowCursor.decimal(bytes, 0, bytes.length);
  }
}
