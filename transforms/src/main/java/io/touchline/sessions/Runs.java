package io.touchline.sessions;

import static io.touchline.motion.Second.TICK_MILLIS;

import io.touchline.measures.Quantity;
import io.touchline.measures.Thresholds;
import io.touchline.measures.Totals;
import io.touchline.motion.Second;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the efforts of one kind, however many seconds and slices each lasts. */
final class Runs {
  /**
   * Ticks in a row at or above the speed; an effort once there are enough.
   *
   * @param latestSeenMillis of the second that holds the last tick
   */
  record Run(
      Effort.Kind kind,
      long startMillis,
      int ticks,
      long micrometres,
      int peakMmps,
      long latestSeenMillis) {}

  private final Effort.Kind kind;
  private final long leastMmps;
  private final long leastTicks;
  private final Quantity count;
  private final Quantity distance;
  private final Consumer<Run> efforts;
  private @Nullable Run open;

  Runs(Effort.Kind kind, Thresholds thresholds, @Nullable Run open, Consumer<Run> efforts) {
    boolean sprint = kind == Effort.Kind.SPRINT;
    this.kind = kind;
    this.open = open;
    this.efforts = efforts;
    leastMmps =
        Math.round(1000 * (sprint ? thresholds.sprintSpeedMps() : thresholds.highSpeedMps()));
    leastTicks = (thresholds.effortDuration().toMillis() + TICK_MILLIS - 1) / TICK_MILLIS;
    count = sprint ? Quantity.SPRINTS : Quantity.HIGH_SPEED_RUNS;
    distance = sprint ? Quantity.SPRINT_MICROMETRES : Quantity.HIGH_SPEED_RUN_MICROMETRES;
  }

  /** An effort counts, with its distance so far, in the second in which it becomes long enough. */
  void measure(Second second, Totals totals) {
    for (int tick = 0; tick < Second.TICKS; tick++) {
      int speed = second.speedsMmps()[tick];
      if (speed < leastMmps) {
        interrupt();
        continue;
      }
      long micrometres = (long) speed * TICK_MILLIS;
      Run run =
          open != null
              ? open
              : new Run(kind, second.startMillis() + (long) tick * TICK_MILLIS, 0, 0, 0, 0);
      open =
          new Run(
              kind,
              run.startMillis,
              run.ticks + 1,
              run.micrometres + micrometres,
              Math.max(run.peakMmps, speed),
              totals.get(Quantity.LATEST_SEEN_MILLIS));
      if (open.ticks == leastTicks) {
        totals.add(count, 1);
        totals.add(distance, open.micrometres);
      } else if (open.ticks > leastTicks) {
        totals.add(distance, micrometres);
      }
    }
  }

  /** Ends the open run. */
  void interrupt() {
    report();
    open = null;
  }

  /** Reports an effort that is still going on. */
  void report() {
    if (open != null && open.ticks >= leastTicks) {
      efforts.accept(open);
    }
  }

  @Nullable Run save() {
    return open;
  }
}
