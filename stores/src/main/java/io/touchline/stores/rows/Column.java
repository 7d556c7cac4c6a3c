package io.touchline.stores.rows;

import java.io.Serializable;

/**
 * One column of a table.
 *
 * @param unit as shown to people, such as {@code m/s}; empty if there is none
 * @param decimals the places to which every store rounds a {@link Type#DECIMAL}
 */
public record Column(String name, Type type, String unit, int decimals) implements Serializable {
  public static final int MOST_DECIMALS = 6;

  private static final long[] SCALES = {1, 10, 100, 1_000, 10_000, 100_000, 1_000_000};

  /** In a {@link Row}: a String, a Long, a Double, an OffsetDateTime or a LocalDate. */
  public enum Type {
    TEXT,
    INTEGER,
    DECIMAL,
    TIME,
    DAY
  }

  public Column {
    if (decimals < 0 || decimals > MOST_DECIMALS) {
      throw new IllegalArgumentException(
          "column " + name + " needs 0 to " + MOST_DECIMALS + " decimals, not " + decimals);
    }
  }

  public static Column text(String name) {
    return new Column(name, Type.TEXT, "", 0);
  }

  public static Column integer(String name, String unit) {
    return new Column(name, Type.INTEGER, unit, 0);
  }

  public static Column decimal(String name, String unit, int decimals) {
    return new Column(name, Type.DECIMAL, unit, decimals);
  }

  public static Column time(String name) {
    return new Column(name, Type.TIME, "", 0);
  }

  public static Column day(String name) {
    return new Column(name, Type.DAY, "", 0);
  }

  /** Ten to the power of {@link #decimals}. */
  public long scale() {
    return SCALES[decimals];
  }

  /** The rounded value times {@link #scale}: the one rounding that all stores share. */
  public long scaled(double value) {
    return Math.round(value * scale());
  }
}
