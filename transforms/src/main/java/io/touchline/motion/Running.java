package io.touchline.motion;

import static io.touchline.motion.Second.TICKS;
import static io.touchline.motion.Second.TICK_MILLIS;

import io.touchline.measures.Quantity;
import io.touchline.measures.Thresholds;
import io.touchline.measures.Totals;
import java.io.Serializable;
import java.util.List;

/** What positions say about a second: where, how far, how fast and at what cost. */
final class Running implements Serializable {
  private static final long serialVersionUID = 1;

  /** The ticks looked at on each side of one: a top speed is held for five, or 0.5 s. */
  private static final int AROUND = 2;

  private static final int SPEEDS = TICKS + 2 * AROUND;

  /** Noise alone passes four standard deviations once in 3,000 times. */
  private static final double NOISE_VARIANCES = 4 * 4;

  /** Well past any player, so that whatever gets through the jump test overflows nothing. */
  private static final double FASTEST_MPS = 50;

  private final int[] zonesMmps;
  private final int highSpeedMmps;
  private final double highPowerWkg;

  Running(Thresholds thresholds) {
    zonesMmps = thresholds.speedZonesMps().stream().mapToInt(Running::millimetres).toArray();
    highSpeedMmps = millimetres(thresholds.highSpeedMps());
    highPowerWkg = thresholds.highPowerWkg();
  }

  /** Fills in seconds that are still being built. */
  void measure(Fixes fixes, List<Second> seconds) {
    Path path = new Path();
    int first = 0;
    for (int from = 0, to; from < fixes.size(); from = to) {
      to = fixes.endOfTrack(from);
      long startMillis = fixes.millis[from];
      long endMillis = fixes.millis[to - 1];
      if (!Track.isLongEnough(startMillis, endMillis)) {
        continue;
      }
      Track track = new Track(fixes, from, to);
      while (first < seconds.size() && seconds.get(first).startMillis() + 1000 <= startMillis) {
        first++;
      }
      for (int i = first; i < seconds.size() && seconds.get(i).startMillis() < endMillis; i++) {
        path.follow(track, seconds.get(i).epochSecond() * TICKS - AROUND, i > first);
        measure(track, path, seconds.get(i));
      }
    }
  }

  private void measure(Track track, Path path, Second second) {
    Totals totals = second.totals();
    long start = second.startMillis();
    double floorMps = path.noiseFloorMps(track.noiseDensity(start));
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
      int at = tick + AROUND;
      int speed = path.speeds[at] < floorMps ? 0 : millimetres(path.speeds[at]);
      if (millis > TICK_MILLIS / 2) {
        second.speedsMmps()[tick] = speed;
      }
      double acceleration = (path.speeds[at + 1] - path.speeds[at - 1]) * (TICKS / 2.0);
      double power = MetabolicPower.joulesPerKgAndMetre(acceleration) * speed * 1e-3;
      millijoules += power * millis;
      sumX += (path.x[at] + path.x[at + 1]) * millis;
      sumY += (path.y[at] + path.y[at + 1]) * millis;
      add(totals, speed, millis, power);
      if (speed > totals.get(Quantity.TOP_SPEED_MMPS)) {
        long held = millimetres(path.heldSpeed(at));
        totals.set(Quantity.TOP_SPEED_MMPS, Math.max(held, totals.get(Quantity.TOP_SPEED_MMPS)));
      }
    }
    totals.add(Quantity.MILLIJOULES_PER_KG, Math.round(millijoules));
    long tracked = second.trackedMillis() - trackedBefore;
    // Between the two sides of a jump lies a place where nobody was: take the longer side.
    if (tracked > trackedBefore) {
      totals.set(Quantity.X_MILLIMETRES, Math.round(sumX * 500 / tracked));
      totals.set(Quantity.Y_MILLIMETRES, Math.round(sumY * 500 / tracked));
    }
  }

  private void add(Totals totals, int speedMmps, long millis, double powerWkg) {
    long micrometres = speedMmps * millis;
    int zone = 0;
    while (zone < zonesMmps.length && speedMmps >= zonesMmps[zone]) {
      zone++;
    }
    totals.add(Quantity.TRACKED_MILLIS, millis);
    totals.add(Quantity.MICROMETRES, micrometres);
    totals.add(Quantity.SPEED_ZONE1_MILLIS.zone(zone), millis);
    totals.add(Quantity.SPEED_ZONE1_MICROMETRES.zone(zone), micrometres);
    totals.add(Quantity.HIGH_SPEED_MICROMETRES, speedMmps >= highSpeedMmps ? micrometres : 0);
    totals.add(Quantity.HIGH_POWER_MICROMETRES, powerWkg >= highPowerWkg ? micrometres : 0);
  }

  private static int millimetres(double metres) {
    return (int) (metres * 1000 + 0.5);
  }

  /** A track's points over one second and the ticks around it, and the speeds between them. */
  private static final class Path {
    final double[] x = new double[SPEEDS + 1];
    final double[] y = new double[SPEEDS + 1];
    final double[] speeds = new double[SPEEDS];
    private long firstTick;

    void follow(Track track, long tick, boolean sameTrack) {
      int known = sameTrack && tick == firstTick + TICKS ? x.length - TICKS : 0;
      firstTick = tick;
      System.arraycopy(x, TICKS, x, 0, known);
      System.arraycopy(y, TICKS, y, 0, known);
      for (int i = known; i < x.length; i++) {
        x[i] = track.x(tick + i);
        y[i] = track.y(tick + i);
      }
      for (int i = 0; i < SPEEDS; i++) {
        double speed = Math.sqrt(squaredDistance(i, i + 1)) * TICKS;
        speeds[i] = speed < FASTEST_MPS ? speed : FASTEST_MPS;
      }
    }

    /**
     * The speed below which movement is taken for noise. A slow walk is slower than noise, but
     * unlike noise it gets somewhere, and then all of it counts.
     */
    double noiseFloorMps(double density) {
      double bound = NOISE_VARIANCES * density;
      return squaredDistance(0, SPEEDS) > bound * 2 * LowPass.POSITION_NOISE
          ? 0
          : Math.sqrt(bound * LowPass.SPEED_NOISE);
    }

    double heldSpeed(int centre) {
      double held = speeds[centre];
      for (int i = centre - AROUND; i <= centre + AROUND; i++) {
        held = speeds[i] < held ? speeds[i] : held;
      }
      return held;
    }

    private double squaredDistance(int from, int to) {
      double dx = x[to] - x[from];
      double dy = y[to] - y[from];
      return dx * dx + dy * dy;
    }
  }
}
