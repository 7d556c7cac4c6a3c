package io.touchline.motion;

import static io.touchline.motion.Second.TICKS;
import static io.touchline.motion.Second.TICK_MILLIS;

import io.touchline.frames.Frames;
import io.touchline.frames.TrackLeg;
import io.touchline.measures.Quantity;
import io.touchline.measures.Thresholds;
import io.touchline.measures.Totals;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** Measures what needs positions: mean position, distance, speed, zones and metabolic power. */
final class MovementMeter implements Serializable {

  /** A receiver's position drifts, too smoothly to be told from movement by its noise. */
  private static final double DRIFT_MPS = 0.3;

  /** A device that gives its own speed is standing below this, whatever its position does. */
  private static final double STANDING_MPS = 0.05;

  /** In a longer leg a player may turn, or sprint and stop. */
  private static final long SHORT_LEG_MILLIS = 1500;

  private static final double RUNNING_MPS = 3;

  private final int[] zonesMmps;
  private final int highSpeedMmps;
  private final double highPowerWkg;

  MovementMeter(Thresholds thresholds) {
    zonesMmps = thresholds.speedZonesMps().stream().mapToInt(MovementMeter::millimetres).toArray();
    highSpeedMmps = millimetres(thresholds.highSpeedMps());
    highPowerWkg = thresholds.highPowerWkg();
  }

  /** Adds these measures to the totals and speeds of the given seconds, which are in order. */
  void measure(Fixes fixes, List<Second> seconds) {
    int first = 0;
    for (int from = 0, to; from < fixes.size; from = to) {
      to = fixes.endOfTrack(from);
      long startMillis = fixes.millis[from];
      long endMillis = fixes.millis[to - 1];
      first = firstFrom(seconds, first, startMillis - 999);
      int end = firstFrom(seconds, first, endMillis);
      if (end > first && ResampledTrack.isLongEnough(startMillis, endMillis)) {
        measure(new ResampledTrack(fixes, from, to), seconds.subList(first, end));
      }
    }
  }

  /** The index of the first second that starts at or after a time, looking on from another. */
  private static int firstFrom(List<Second> seconds, int from, long millis) {
    int at = from;
    while (at < seconds.size() && seconds.get(at).startMillis() < millis) {
      at++;
    }
    return at;
  }

  private void measure(ResampledTrack track, List<Second> seconds) {
    long last = seconds.get(seconds.size() - 1).epochSecond();
    SmoothedPath path = new SmoothedPath(track, LowPass.USUAL, seconds.get(0).epochSecond(), last);
    for (Second second : seconds) {
      long at = second.epochSecond();
      int sparseMillis = track.noise.sparseIntervalMillis(at);
      if (track.noise.isRounded(at)) {
        measureRounded(track, path, second);
      } else if (sparseMillis > 0) {
        measure(track, new SmoothedPath(track, LowPass.forSparse(sparseMillis), at, at), second);
      } else {
        measure(track, path, second);
      }
    }
  }

  private void measureRounded(ResampledTrack track, SmoothedPath usual, Second second) {
    long at = second.epochSecond();
    boolean runs = usual.straightMps(usual.startOf(at)) >= RUNNING_MPS;
    LowPass filter = runs ? LowPass.ROUNDED_RUN : LowPass.ROUNDED_WALK;
    Totals totals = second.totals();
    long before = totals.get(Quantity.MICROMETRES);
    measure(track, new SmoothedPath(track, filter, at, at), second);
    totals.add(Quantity.ROUNDED_MICROMETRES, totals.get(Quantity.MICROMETRES) - before);
  }

  private void measure(ResampledTrack track, SmoothedPath path, Second second) {
    Totals totals = second.totals();
    long start = second.startMillis();
    int firstPoint = path.startOf(second.epochSecond());
    double floorMps = path.noiseFloorMps(firstPoint, track.noise.density(second.epochSecond()));
    floorMps = track.isFromSatellites(start) ? Math.max(floorMps, DRIFT_MPS) : floorMps;
    boolean stopped = path.deviceStaysBelow(STANDING_MPS, firstPoint);
    long trackedBefore = second.trackedMillis();
    double sumX = 0;
    double sumY = 0;
    double millijoules = 0;
    for (int tick = 0; tick < TICKS; tick++) {
      long from = Math.max(start + (long) tick * TICK_MILLIS, track.startMillis);
      long millis = Math.min(start + (tick + 1L) * TICK_MILLIS, track.endMillis) - from;
      if (millis <= 0) {
        continue;
      }
      int at = firstPoint + tick;
      boolean standing = stopped || Math.max(path.pathSpeeds[at], path.speeds[at]) < floorMps;
      int speed = standing ? 0 : millimetres(path.speeds[at]);
      long micrometres = standing ? 0 : millimetres(path.pathSpeeds[at]) * millis;
      if (millis > TICK_MILLIS / 2) {
        second.speedsMmps()[tick] = speed;
      }
      double power = MetabolicPower.joulesPerKgAndMetre(path.accelerationMps2(at)) * speed * 1e-3;
      millijoules += power * millis;
      sumX += (path.x[at] + path.x[at + 1]) * millis;
      sumY += (path.y[at] + path.y[at + 1]) * millis;
      add(totals, speed, millis, micrometres, power);
      if (speed > totals.get(Quantity.TOP_SPEED_MMPS)) {
        long held = millimetres(path.sustainedSpeedMps(at));
        totals.set(Quantity.TOP_SPEED_MMPS, Math.max(held, totals.get(Quantity.TOP_SPEED_MMPS)));
      }
    }
    totals.add(Quantity.MILLIJOULES_PER_KG, Math.round(millijoules));
    long tracked = second.trackedMillis() - trackedBefore;
    // A mean across a jump would be a place where the tag never was, so the longer side gives it.
    if (tracked > trackedBefore) {
      totals.set(Quantity.X_MILLIMETRES, Math.round(sumX * 500 / tracked));
      totals.set(Quantity.Y_MILLIMETRES, Math.round(sumY * 500 / tracked));
    }
  }

  /** Adds the legs that end at these rows, which are those of the second. */
  void measureLegs(Frames frames, int from, int to, Second second) {
    for (int row = from; row < to; row++) {
      TrackLeg leg = frames.leg(row);
      if (leg != null && leg.metres() <= Fixes.reachMetres(leg.millis())) {
        boolean rounded =
            leg.millis() <= SHORT_LEG_MILLIS
                && frames.isRound(row)
                && frames.isRound(frames.firstAtOrAfter(frames.timeMillis(row) - leg.millis()));
        measure(leg, frames.speedMps(row), rounded, second);
        second.totals().set(Quantity.X_MILLIMETRES, Math.round(frames.xMetres(row) * 1e3));
        second.totals().set(Quantity.Y_MILLIMETRES, Math.round(frames.yMetres(row) * 1e3));
      }
    }
  }

  private void measure(TrackLeg leg, double endMps, boolean rounded, Second second) {
    Totals totals = second.totals();
    boolean ownSpeed = Math.max(leg.deviceMps(), endMps) <= Fixes.FASTEST_MPS; // False for NaN.
    double speedMps = ownSpeed ? endMps : leg.meanMps();
    double coveredMps = leg.meanMps();
    if (leg.millis() > SHORT_LEG_MILLIS) {
      // A line cuts every bend, and the speeds at its ends miss a run between them.
      coveredMps = ownSpeed && !leg.counted() ? Math.max(leg.deviceMps(), coveredMps) : coveredMps;
      totals.add(Quantity.LONG_LEG_MILLIS, leg.millis());
      totals.add(Quantity.LONG_LEG_WITHOUT_SPEED_MILLIS, ownSpeed ? 0 : leg.millis());
      // An odometer that stands still with its wearer is not counted, but misses nothing.
      boolean straight = !ownSpeed && !leg.counted() && coveredMps >= TrackLeg.DRIFT_MPS;
      totals.add(Quantity.LONG_STRAIGHT_LEG_MILLIS, straight ? leg.millis() : 0);
    } else if (leg.deviceMps() < STANDING_MPS && !leg.counted()) {
      coveredMps = 0;
    }
    boolean standing = !leg.counted() && coveredMps < TrackLeg.DRIFT_MPS;
    int speed = standing ? 0 : millimetres(speedMps);
    double power = MetabolicPower.joulesPerKgAndMetre(0) * speed * 1e-3;
    add(totals, speed, leg.millis(), standing ? 0 : millimetres(coveredMps) * leg.millis(), power);
    totals.add(Quantity.LEG_MILLIS, leg.millis());
    totals.add(Quantity.MILLIJOULES_PER_KG, Math.round(power * leg.millis()));
    totals.set(Quantity.TOP_SPEED_MMPS, Math.max(speed, totals.get(Quantity.TOP_SPEED_MMPS)));
    if (rounded && !ownSpeed && !leg.counted()) {
      // Its speed may be off by 1 m/s, which carries as little as that of a long leg.
      totals.add(Quantity.LONG_LEG_MILLIS, leg.millis());
      totals.add(Quantity.LONG_LEG_WITHOUT_SPEED_MILLIS, leg.millis());
      totals.add(Quantity.ROUNDED_MICROMETRES, standing ? 0 : speed * leg.millis());
    } else if (leg.millis() <= SHORT_LEG_MILLIS) {
      Arrays.fill(second.speedsMmps(), speed);
    }
  }

  private void add(Totals totals, int speedMmps, long millis, long micrometres, double powerWkg) {
    int zone = 0;
    while (zone < zonesMmps.length && speedMmps >= zonesMmps[zone]) {
      zone++;
    }
    totals.add(Quantity.TRACKED_MILLIS, millis);
    totals.add(Quantity.MICROMETRES, micrometres);
    totals.add(Quantity.SPEED_ZONE1_MILLIS.zone(zone), millis);
    totals.add(Quantity.SPEED_ZONE1_MICROMETRES.zone(zone), micrometres);
    totals.add(Quantity.HIGH_SPEED_MICROMETRES, speedMmps >= highSpeedMmps ? micrometres : 0);
    long personalMmps = totals.get(Quantity.PLAYER_HIGH_SPEED_MMPS);
    if (personalMmps > 0 && speedMmps >= personalMmps) {
      totals.add(Quantity.PERSONAL_HIGH_SPEED_MICROMETRES, micrometres);
    }
    totals.add(Quantity.HIGH_POWER_MICROMETRES, powerWkg >= highPowerWkg ? micrometres : 0);
  }

  private static int millimetres(double metres) {
    return (int) (metres * 1000 + 0.5);
  }
}
