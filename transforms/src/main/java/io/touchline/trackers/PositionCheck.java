package io.touchline.trackers;

import static io.touchline.trackers.FrameField.ODOMETER;
import static io.touchline.trackers.FrameField.SPEED;

import io.touchline.formats.Csv;
import io.touchline.intake.BadRecord;
import io.touchline.intake.OptionNeeded;
import io.touchline.intake.RawRecord;
import io.touchline.trackers.FrameUnit.Kind;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks in the rows of a file whose x and y have no unit for signs of feet, yards or percent of the
 * pitch. These are so near to metres that only many runs, or all players together, give them away.
 */
public final class PositionCheck {
  private static final List<String> DISTANCE_NAMES =
      List.of("odometer", "totaldistance", "distance", "dist");

  // A run is the straight line over so long, and over enough steps that a jump stands out.
  private static final long SHORTEST_RUN_MILLIS = 3000;
  private static final long LONGEST_RUN_MILLIS = 10_000;
  private static final int FEWEST_STEPS = 3;

  // No player keeps this up for a run, and none reaches that in feet.
  private static final double FASTEST_MPS = 12.5;
  private static final double FASTEST_FEET_A_SECOND = 40;

  // The longest pitch with its surroundings. What goes farther than the feet may be a vehicle.
  private static final double PITCH_METRES = 130;
  private static final double PITCH_FEET = 500;

  /** No pitch is wider, so positions that go from 0 to more along both axes are not its metres. */
  private static final double WIDEST_PITCH_METRES = 90;

  /** In slower runs, noise and bends part a line from the device's own count. */
  private static final double COMPARED_MPS = 2;

  private static final int FEWEST_COMPARED = 10;
  private static final int FEWEST_TOO_FAST = 3;

  private final FrameLayout layout;
  private final FrameSettings settings;
  private final Map<String, Runner> byTag = new HashMap<>();
  private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
  private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
  private final List<Compared> compared = new ArrayList<>();

  private record Point(long millis, double x, double y, double odometer) {
    double distanceTo(Point other) {
      return Math.sqrt((other.x - x) * (other.x - x) + (other.y - y) * (other.y - y));
    }
  }

  /** A run's metres by the file's speed or distance, over its length by the positions. */
  private record Compared(double ratio, double alongX) {}

  private static final class Runner {
    @Nullable Point start;
    @Nullable Point last;
    int steps;
    double longestStep;
    DoubleSummaryStatistics speeds = new DoubleSummaryStatistics();
    int moving;
    int tooFast;
  }

  public PositionCheck(FrameLayout layout, FrameSettings settings) {
    this.layout = withOwnCount(layout);
    this.settings = settings;
  }

  /** Adds the column of speed, or else that of distance, which a run does not read beside x. */
  private static FrameLayout withOwnCount(FrameLayout layout) {
    Map<FrameField, Integer> columns = new EnumMap<>(layout.columns());
    Map<FrameField, FrameUnit> units = new HashMap<>(layout.units());
    List<ColumnName> names = layout.header().names().stream().map(ColumnName::of).toList();
    for (FrameField field : List.of(SPEED, ODOMETER)) {
      Kind kind = field == SPEED ? Kind.SPEED : Kind.POSITION;
      for (ColumnName name : names) {
        if (!columns.containsKey(field)
            && (field == SPEED ? SPEED.names : DISTANCE_NAMES)
                .stream().anyMatch(one -> name.whole().equals(one) || name.isWithUnit(one, kind))) {
          columns.put(field, names.indexOf(name));
          units.compute(field, (same, none) -> kind.unit(name.unit()));
        }
      }
    }
    return new FrameLayout(layout.header(), columns, units, layout.tag(), layout.player());
  }

  /** Takes the file's next rows. */
  public void add(RawRecord chunk) {
    TimedHeader header = TimedHeader.of(Objects.requireNonNullElse(chunk.csvHeader(), ""));
    TrackerRow row = new TrackerRow(layout, settings.times.inOrder(chunk.dateOrder()));
    Csv csv = layout.header().csv();
    byte[] bytes = chunk.payload();
    for (int start = 0, end, place = 0; start < bytes.length; start = end + 1, place++) {
      end = csv.rowEnd(bytes, start, bytes.length);
      try {
        row.read(bytes, start, end);
        if (row.hasAll(FrameField.POSITION)) {
          add(row, row.timeMillis(header.time(place)));
        }
      } catch (BadRecord leftToTheRun) {
        // It shows no unit.
      }
    }
  }

  private void add(TrackerRow row, long millis) {
    Point point =
        new Point(millis, row.number(FrameField.X), row.number(FrameField.Y), row.number(ODOMETER));
    if (point.x == 0 && point.y == 0) {
      return;
    }
    xs.accept(point.x);
    ys.accept(point.y);
    Runner runner = byTag.computeIfAbsent(row.tag(), tag -> new Runner());
    Point start = runner.start;
    Point last = Objects.requireNonNullElse(runner.last, point);
    runner.last = point;
    runner.steps++;
    runner.longestStep = Math.max(runner.longestStep, last.distanceTo(point));
    if (row.has(SPEED)) {
      runner.speeds.accept(row.number(SPEED));
    }
    if (start == null
        || (Math.abs(millis - start.millis) >= SHORTEST_RUN_MILLIS
            && runner.steps >= FEWEST_STEPS)) {
      if (start != null && millis > start.millis && millis - start.millis <= LONGEST_RUN_MILLIS) {
        endRun(runner, start, point);
      }
      runner.start = point;
      runner.steps = 0;
      runner.longestStep = 0;
      runner.speeds = new DoubleSummaryStatistics();
    }
  }

  private void endRun(Runner runner, Point start, Point end) {
    double seconds = (end.millis - start.millis) / 1e3;
    double length = start.distanceTo(end);
    double speed = length / seconds;
    double own =
        runner.speeds.getCount() > 0
            ? runner.speeds.getAverage() * seconds
            : end.odometer - start.odometer;
    boolean jumped = runner.longestStep > length / 2;
    if (speed >= COMPARED_MPS && !jumped) {
      runner.moving++;
      runner.tooFast += speed > FASTEST_MPS && speed < FASTEST_FEET_A_SECOND ? 1 : 0;
      if (own > 0) {
        compared.add(new Compared(own / length, Math.abs(end.x - start.x) / length));
      }
    }
  }

  /** Whether the rows so far lie as a pitch's metres would, so that later ones need not be read. */
  public boolean liesAsMetres() {
    return (span() <= PITCH_METRES || span() > PITCH_FEET)
        && !(isPercent(xs, 75) && isPercent(ys, 75));
  }

  /**
   * Returns if the rows could be in metres.
   *
   * @throws OptionNeeded if they show another unit
   */
  public void requireMetres(String file) {
    String cause = cause();
    if (cause != null) {
      throw new OptionNeeded(
              "frameUnits", cause + ". If they are metres, say so with --frameUnits=position:m.")
          .in(file);
    }
  }

  private @Nullable String cause() {
    if (isPercent(xs, WIDEST_PITCH_METRES) && isPercent(ys, WIDEST_PITCH_METRES)) {
      return "Positions go from 0 to 100 along both axes, as percent of the pitch does; "
          + FrameUnit.SHARES_CURE;
    } else if (lowRatio(compared.stream().filter(run -> run.alongX > 0.9))
        > 1.35 * lowRatio(compared.stream().filter(run -> run.alongX < 0.45))) {
      return "By the file's own speed or distance, a step in x is longer than one in y, as in percent of the pitch; "
          + FrameUnit.SHARES_CURE;
    }
    double ratio = lowRatio(compared.stream());
    // A speed that lags behind its positions scatters both ways, so most runs must fall short.
    boolean shorter =
        4 * compared.stream().filter(run -> run.ratio < 1).count() > 3L * compared.size();
    for (FrameUnit unit : List.of(FrameUnit.FEET, FrameUnit.YARDS)) {
      if (shorter && Math.abs(ratio / unit.size - 1) < (1 - unit.size) / 4) {
        return "By the file's own speed or distance, positions are in %s; give --frameUnits=position:%s"
            .formatted(unit.symbol, unit.symbol);
      }
    }
    long tooFast =
        byTag.values().stream()
            .filter(one -> one.tooFast >= Math.max(FEWEST_TOO_FAST, one.moving / 100))
            .count();
    return 2 * tooFast > byTag.size() && span() <= PITCH_FEET
        ? "Players run faster than anyone can in metres; if positions are in feet, give --frameUnits=position:ft"
        : null;
  }

  /** The ratio of the straighter runs, since a bend raises it; NaN if there are too few. */
  private static double lowRatio(Stream<Compared> runs) {
    double[] ratios = runs.mapToDouble(Compared::ratio).sorted().toArray();
    return ratios.length < FEWEST_COMPARED ? Double.NaN : ratios[ratios.length / 3];
  }

  private double span() {
    return Math.max(xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin());
  }

  /** Whether an axis goes from about 0 to between this and about 100. */
  private static boolean isPercent(DoubleSummaryStatistics axis, double reached) {
    return Math.abs(axis.getMin()) < 10 && axis.getMax() > reached && axis.getMax() < 105;
  }
}
