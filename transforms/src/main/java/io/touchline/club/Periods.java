package io.touchline.club;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The halves and drills to report on, and the time to exclude. They may overlap, as a match does
 * its halves.
 */
public final class Periods implements Serializable {
  public static final Periods NONE = new Periods();

  private final List<Period> periods = new ArrayList<>();

  Periods() {}

  public boolean isEmpty() {
    return periods.isEmpty();
  }

  public List<Period> all() {
    return Collections.unmodifiableList(periods);
  }

  /** The periods on a field that share some time with {@code [fromMillis, toMillis)}. */
  public List<Period> during(String field, long fromMillis, long toMillis) {
    return periods.isEmpty()
        ? List.of()
        : periods.stream()
            .filter(one -> one.overlaps(fromMillis, toMillis) && one.isOn(field))
            .toList();
  }

  Periods renamed(UnaryOperator<String> change) {
    Periods all = new Periods();
    for (Period one : periods) {
      all.periods.add(
          new Period(
              change.apply(one.name()),
              one.startMillis(),
              one.endMillis(),
              one.field(),
              one.players(),
              one.exclude()));
    }
    return all;
  }

  /** Only while being built. Refuses two whose rows would mix. */
  void add(Period period) {
    for (Period other : periods) {
      if (other.isLike(period)
          && !(other.exclude() || period.exclude())
          && (period.field() == null || other.isOn(period.field()))
          && (period.players().isEmpty()
              || other.players().isEmpty()
              || !Collections.disjoint(period.players(), other.players()))) {
        throw new IllegalArgumentException(
            "period " + period.name() + " overlaps another of that name; rename or remove one");
      }
    }
    periods.add(period);
  }
}
