package io.touchline.frames;

import static io.touchline.frames.FrameColumns.ACCELERATION_MILLICOUNTS;
import static io.touchline.frames.FrameColumns.ARRIVAL_MILLIS;
import static io.touchline.frames.FrameColumns.BATTERY_MILLIPERCENT;
import static io.touchline.frames.FrameColumns.CHARGING;
import static io.touchline.frames.FrameColumns.COUNTS_PER_DPS;
import static io.touchline.frames.FrameColumns.COUNTS_PER_G;
import static io.touchline.frames.FrameColumns.HEART_MILLIBEATS;
import static io.touchline.frames.FrameColumns.IN_DEGREES;
import static io.touchline.frames.FrameColumns.LEG;
import static io.touchline.frames.FrameColumns.PLACED;
import static io.touchline.frames.FrameColumns.PLACED_AND_ROUND;
import static io.touchline.frames.FrameColumns.POSITION_KIND;
import static io.touchline.frames.FrameColumns.POSITION_MICROMETRES;
import static io.touchline.frames.FrameColumns.ROTATION_MILLICOUNTS;
import static io.touchline.frames.FrameColumns.ROUTE;
import static io.touchline.frames.FrameColumns.SERVER_MICROS;
import static io.touchline.frames.FrameColumns.SPEED_MMPS_PLUS_ONE;
import static io.touchline.frames.FrameColumns.STEPS;
import static io.touchline.frames.FrameColumns.TIME_MILLIS;
import static io.touchline.frames.FrameColumns.WIDTH;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing table of one tag's frames, a row each, with no object per frame. Every cell is a whole
 * number, so packing and unpacking change no bit of a frame.
 */
public final class Frames extends FrameCells {
  private static final long FIFTH_DECIMAL = 10_000; // nanodegrees

  public Frames() {
    this(4);
  }

  public Frames(int capacity) {
    super(capacity);
  }

  public long timeMillis(int row) {
    return cell(row, TIME_MILLIS);
  }

  public long serverMicros(int row) {
    return cell(row, SERVER_MICROS);
  }

  /** How far the tag's clock is ahead of the server's. */
  public long offsetMillis(int row) {
    return timeMillis(row) - serverMicros(row) / 1000;
  }

  /** When the frame reached the broker or the pipeline; 0 if that is not known. */
  public long arrivalMillis(int row) {
    return cell(row, ARRIVAL_MILLIS);
  }

  public boolean hasFix(int row) {
    return (cell(row, POSITION_MICROMETRES) | cell(row, POSITION_MICROMETRES + 1)) != 0;
  }

  public double xMetres(int row) {
    return cell(row, POSITION_MICROMETRES) / 1e6;
  }

  public double yMetres(int row) {
    return cell(row, POSITION_MICROMETRES + 1) / 1e6;
  }

  /** Whether the position is a latitude and a longitude, still to be {@linkplain #place placed}. */
  public boolean isInDegrees(int row) {
    return cell(row, POSITION_KIND) == IN_DEGREES;
  }

  /** Whether the position came as a latitude and a longitude. */
  public boolean isFromSatellites(int row) {
    return cell(row, POSITION_KIND) != 0;
  }

  /** Whether its degrees had at most five decimals, of which the last is about a metre. */
  public boolean isRound(int row) {
    return cell(row, POSITION_KIND) == PLACED_AND_ROUND;
  }

  public double latitude(int row) {
    return cell(row, POSITION_MICROMETRES + 1) / 1e9;
  }

  public double longitude(int row) {
    return cell(row, POSITION_MICROMETRES) / 1e9;
  }

  /** Replaces a latitude and a longitude with metres. */
  public void place(int row, double xMetres, double yMetres) {
    int at = row * WIDTH;
    boolean round =
        cells[at + POSITION_MICROMETRES] % FIFTH_DECIMAL == 0
            && cells[at + POSITION_MICROMETRES + 1] % FIFTH_DECIMAL == 0;
    cells[at + POSITION_MICROMETRES] = Math.round(xMetres * 1e6);
    cells[at + POSITION_MICROMETRES + 1] = Math.round(yMetres * 1e6);
    cells[at + POSITION_MICROMETRES] += hasFix(row) ? 0 : 1; // The very origin is a fix too.
    cells[at + POSITION_KIND] = round ? PLACED_AND_ROUND : PLACED;
  }

  /** Whether the frame has a fix that can be smoothed with its neighbours. */
  public boolean isOnTrack(int row) {
    return hasFix(row) && !isCharging(row) && cell(row, LEG) == 0;
  }

  /** The leg that ends at this frame, if any. */
  public @Nullable TrackLeg leg(int row) {
    return cell(row, LEG) > 0 ? TrackLeg.unpack(cell(row, LEG)) : null;
  }

  /** Keeps the frame's fix from being smoothed, and gives it a leg or none. */
  public void takeOffTrack(int row, @Nullable TrackLeg leg) {
    cells[row * WIDTH + LEG] = leg == null ? -1 : leg.pack();
  }

  /** The device's own count of metres at a satellite fix; NaN if it gave none. */
  public double odometerMetres(int row) {
    long held = isFromSatellites(row) ? cell(row, POSITION_MICROMETRES + 2) : 0;
    return held == 0 ? Double.NaN : (held - 1) / 1e3;
  }

  /** The device's own speed; NaN if it gave none. */
  public double speedMps(int row) {
    long held = cell(row, SPEED_MMPS_PLUS_ONE);
    return held == 0 ? Double.NaN : (held - 1) / 1e3;
  }

  public boolean hasAcceleration(int row) {
    return anyAxisIsNonZero(row, ACCELERATION_MILLICOUNTS);
  }

  public boolean hasRotation(int row) {
    return anyAxisIsNonZero(row, ROTATION_MILLICOUNTS);
  }

  public boolean hasMotion(int row) {
    return hasAcceleration(row) || hasRotation(row);
  }

  /** Acceleration along axis 0, 1 or 2. */
  public double accelerationG(int row, int axis) {
    return cell(row, ACCELERATION_MILLICOUNTS + axis) / (1000 * COUNTS_PER_G);
  }

  /** Degrees a second about axis 0, 1 or 2. */
  public double rotationDps(int row, int axis) {
    return cell(row, ROTATION_MILLICOUNTS + axis) / (1000 * COUNTS_PER_DPS);
  }

  /** Beats a minute; 0 if there is no reading. */
  public double heartRate(int row) {
    return cell(row, HEART_MILLIBEATS) / 1e3;
  }

  public double batteryPercent(int row) {
    return batteryMillipercent(row) / 1e3;
  }

  public long batteryMillipercent(int row) {
    return cell(row, BATTERY_MILLIPERCENT);
  }

  public boolean isCharging(int row) {
    return cell(row, CHARGING) != 0;
  }

  /** Whether the frame starts or continues a session. */
  public boolean isActive(int row) {
    return !isCharging(row) && (hasFix(row) || hasMotion(row));
  }

  /** The steps that the detector counted at this frame, once it has seen it. */
  public int steps(int row) {
    return (int) cell(row, STEPS);
  }

  public void setSteps(int row, int steps) {
    cells[row * WIDTH + STEPS] = steps;
  }

  /**
   * Whether the frame's clock may be wrong. That is settled before a step detector sees the frame,
   * so the mark is kept in the column of steps.
   */
  public boolean isDoubtful(int row) {
    return cell(row, STEPS) < 0;
  }

  public void markDoubtful(int row) {
    setSteps(row, -1);
  }

  /** The number of the frame's {@link FrameRoute}, in a list that the table's owner keeps. */
  public int route(int row) {
    return (int) cell(row, ROUTE);
  }

  public void setRoute(int row, int route) {
    cells[row * WIDTH + ROUTE] = route;
  }

  void setArrivalMillis(int row, long millis) {
    cells[row * WIDTH + ARRIVAL_MILLIS] = millis;
  }

  public void add(Frame frame) {
    int at = addRows(1);
    FrameColumns.write(frame, cells, at);
  }

  /** Appends a frame whose readings, from position to charging, begin at {@code from}. */
  void add(long millis, long serverMicros, long[] readings, int from, long arrivalMillis) {
    int at = addRows(1);
    cells[at + TIME_MILLIS] = millis;
    cells[at + SERVER_MICROS] = serverMicros;
    System.arraycopy(
        readings, from, cells, at + POSITION_MICROMETRES, CHARGING + 1 - POSITION_MICROMETRES);
    cells[at + ARRIVAL_MILLIS] = arrivalMillis;
    cells[at + ROUTE] = 0;
    cells[at + STEPS] = 0;
    cells[at + SPEED_MMPS_PLUS_ONE] = 0;
    cells[at + POSITION_KIND] = 0;
    cells[at + LEG] = 0;
  }

  /** Compares two rows of a table. */
  public interface Order {
    int compare(Frames frames, int row, int other);
  }

  /** Sorts the rows; equal rows keep their order. */
  public void sort(Order order) {
    int sorted = 1;
    while (sorted < size() && order.compare(this, sorted - 1, sorted) <= 0) {
      sorted++;
    }
    if (sorted >= size()) {
      return;
    }
    Integer[] rows = new Integer[size()];
    Arrays.setAll(rows, row -> row);
    Arrays.sort(rows, (row, other) -> order.compare(this, row, other));
    reorder(rows);
  }

  /** The first row at or after a time, or {@link #size}; the rows must be in order. */
  public int firstAtOrAfter(long millis) {
    int low = 0;
    int high = size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (timeMillis(middle) < millis) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private boolean anyAxisIsNonZero(int row, int column) {
    return (cell(row, column) | cell(row, column + 1) | cell(row, column + 2)) != 0;
  }
}
