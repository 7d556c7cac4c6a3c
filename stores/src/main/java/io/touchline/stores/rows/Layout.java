package io.touchline.stores.rows;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;

/** A table, and how a value of the pipeline becomes its rows: all that a store needs to know. */
public record Layout<T>(Table table, Writer<T> writer) implements Serializable {

  /** Writes a value as any number of rows. */
  @FunctionalInterface
  public interface Writer<T> extends Serializable {
    void write(T value, Cells cells);
  }

  /** The value's rows, rounded as the result folder rounds them. */
  public List<Row> rows(T value, ZoneId zone) {
    return versioned(value, zone).stream().map(Versioned::row).toList();
  }

  /** The same rows, each with its {@link Cells#version}. */
  public List<Versioned> versioned(T value, ZoneId zone) {
    RowCells cells = new RowCells(table, zone);
    writer.write(value, cells);
    return cells.rows();
  }
}
