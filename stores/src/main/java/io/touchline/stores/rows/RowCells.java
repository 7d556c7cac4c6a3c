package io.touchline.stores.rows;

import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers cells into {@link Row}s. */
final class RowCells implements Cells {
  private final Table table;
  private final ZoneId zone;
  private final List<Row> rows = new ArrayList<>();
  private final List<@Nullable Object> values = new ArrayList<>();

  RowCells(Table table, ZoneId zone) {
    this.table = table;
    this.zone = zone;
  }

  List<Row> rows() {
    return rows;
  }

  @Override
  public Cells text(@Nullable String value) {
    return value == null || value.isEmpty() ? empty() : add(value);
  }

  @Override
  public Cells integer(long value) {
    return column().type() == Column.Type.DECIMAL ? add((double) value) : add(value);
  }

  @Override
  public Cells number(double value) {
    if (!Double.isFinite(value)) {
      return empty();
    }
    Column column = column();
    return column.type() == Column.Type.DECIMAL
        ? add((double) column.scaled(value) / column.scale())
        : add(column.scaled(value));
  }

  @Override
  public Cells time(long epochMillis) {
    return add(OffsetDateTime.ofInstant(Instant.ofEpochMilli(epochMillis), zone));
  }

  @Override
  public Cells day(LocalDate day) {
    return add(day);
  }

  @Override
  public Cells empty() {
    return add(null);
  }

  @Override
  public void endRow() {
    rows.add(new Row(table, values));
    values.clear();
  }

  private Column column() {
    return table.columns().get(values.size());
  }

  private Cells add(@Nullable Object value) {
    values.add(value);
    return this;
  }
}
