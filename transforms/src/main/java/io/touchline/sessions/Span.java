package io.touchline.sessions;

import io.touchline.club.Period;
import io.touchline.measures.Quantity;
import io.touchline.measures.Revision;
import io.touchline.measures.Totals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The running totals of a session or a period, from its first active second to its latest. */
final class Span {
  private static final long GAP_MILLIS = 1000;

  private static final List<Quantity> HARDEST =
      List.of(
          Quantity.HARDEST_1MIN_MICROMETRES,
          Quantity.HARDEST_3MIN_MICROMETRES,
          Quantity.HARDEST_5MIN_MICROMETRES);

  /** A span in a checkpoint. */
  record Saved(@Nullable Period period, Totals all, @Nullable Totals beforeIdle) {
    Span resume() {
      Span span = new Span(period, all);
      span.beforeIdle = beforeIdle;
      span.changed = false;
      return span;
    }
  }

  /** Null for a session. */
  final @Nullable Period period;

  private final Totals all;

  /** Idle seconds count only once an active one follows them. Null while none is waiting. */
  private @Nullable Totals beforeIdle;

  private boolean changed = true;

  Span(@Nullable Period period, Totals firstSecond) {
    this.period = period;
    all = firstSecond.copy();
    clipHardest();
  }

  static Revision revision(Totals totals) {
    return new Revision(totals.get(Quantity.LATEST_SEEN_MILLIS), totals.get(Quantity.FRAMES));
  }

  void add(Totals second, boolean active) {
    if (active) {
      beforeIdle = null;
      changed = true;
    } else if (beforeIdle == null) {
      beforeIdle = all.copy();
    }
    long silence = second.get(Quantity.FIRST_FRAME_MILLIS) - all.get(Quantity.LAST_FRAME_MILLIS);
    if (silence > GAP_MILLIS) {
      all.add(Quantity.GAPS, 1);
      all.add(Quantity.GAP_MILLIS, silence);
    }
    all.add(second);
    clipHardest();
  }

  /** Whether it has grown since it was resumed. */
  boolean changed() {
    return changed;
  }

  Totals totals() {
    return beforeIdle != null ? beforeIdle : all.copy();
  }

  Saved save() {
    return new Saved(period, all.copy(), beforeIdle);
  }

  /** A window that reaches back before the span holds, of the span, all its distance so far. */
  private void clipHardest() {
    for (Quantity hardest : HARDEST) {
      all.set(hardest, Math.min(all.get(hardest), all.get(Quantity.MICROMETRES)));
    }
  }
}
