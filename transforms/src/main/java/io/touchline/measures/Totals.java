package io.touchline.measures;

import java.util.Arrays;
import org.apache.beam.sdk.annotations.Internal;

/** Every measure of one tag over a second, a period or a session. */
public record Totals(@Internal long[] cells) {
  private static final Quantity.Rule[] RULES =
      Quantity.ALL.stream().map(quantity -> quantity.rule).toArray(Quantity.Rule[]::new);

  /** Totals stored before a quantity existed hold none of it. */
  @Internal
  public Totals {
    cells = cells.length == RULES.length ? cells : Arrays.copyOf(cells, RULES.length);
  }

  @Internal
  public Totals() {
    this(new long[RULES.length]);
  }

  /** The measure in its unit; NaN if the tag did not measure it. */
  public double value(Measure measure) {
    return measure.of(this);
  }

  @Internal
  public long get(Quantity quantity) {
    return cells[quantity.ordinal()];
  }

  /** Like {@link #add}, only for totals that are not yet an element or state. */
  @Internal
  public void set(Quantity quantity, long value) {
    cells[quantity.ordinal()] = value;
  }

  @Internal
  public void add(Quantity quantity, long value) {
    cells[quantity.ordinal()] += value;
  }

  /** Takes in the totals of a later time. */
  @Internal
  public void add(Totals later) {
    for (int i = 0; i < RULES.length; i++) {
      long next = later.cells[i];
      cells[i] =
          switch (RULES[i]) {
            case SUM -> cells[i] + next;
            case MIN -> Math.min(cells[i], next);
            case MAX -> Math.max(cells[i], next);
            case FIRST -> cells[i];
            case LAST -> next;
          };
    }
  }

  @Internal
  public Totals copy() {
    return new Totals(cells.clone());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Totals totals && Arrays.equals(cells, totals.cells);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(cells);
  }

  @Override
  public String toString() {
    return Quantity.ALL.stream()
        .filter(quantity -> get(quantity) != 0)
        .map(quantity -> quantity + "=" + get(quantity))
        .toList()
        .toString();
  }
}
