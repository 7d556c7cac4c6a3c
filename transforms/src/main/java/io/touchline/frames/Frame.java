package io.touchline.frames;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * One reading of one tag, for frames that come from somewhere else than a frame line. What the tag
 * did not measure is 0 or null. Positions are kept to the micrometre, the sensors to a thousandth
 * of a count.
 *
 * <pre>{@code
 * Frame.at("pitch-1", "7", millis).withPosition(12.5, 30.0).withHeartRate(152)
 * }</pre>
 *
 * @param timeMillis the tag's clock, as Unix milliseconds
 * @param serverMicros when a server took the frame, as Unix microseconds
 * @param positionMetres x = y = 0 exactly means no fix
 * @param rotationDps degrees a second
 * @param fix a place on Earth, which is used instead of {@code positionMetres}
 * @param speedMps the device's own (Doppler) speed
 * @param player the wearer's name, for a tag that the roster does not have
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record Frame(
    String field,
    String tag,
    @UnixTime long timeMillis,
    long serverMicros,
    Axes positionMetres,
    Axes accelerationG,
    Axes rotationDps,
    double heartRate,
    double batteryPercent,
    boolean charging,
    @Nullable Fix fix,
    @Nullable Double speedMps,
    @Nullable String player) {

  /**
   * Degrees north and east, in WGS 84.
   *
   * @param odometerMetres the device's own count of the distance so far
   */
  public record Fix(double latitude, double longitude, @Nullable Double odometerMetres) {
    public Fix(double latitude, double longitude) {
      this(latitude, longitude, null);
    }

    public boolean isOnEarth() {
      return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
    }
  }

  /** A value for each of three axes. */
  public record Axes(double x, double y, double z) {
    public static final Axes ZERO = new Axes(0, 0, 0);
  }

  /** A frame with no more than a frame line holds. */
  public Frame(
      String field,
      String tag,
      long timeMillis,
      long serverMicros,
      Axes positionMetres,
      Axes accelerationG,
      Axes rotationDps,
      double heartRate,
      double batteryPercent,
      boolean charging) {
    this(
        field,
        tag,
        timeMillis,
        serverMicros,
        positionMetres,
        accelerationG,
        rotationDps,
        heartRate,
        batteryPercent,
        charging,
        null,
        null,
        null);
  }

  /** A frame that measured nothing, taken by a server whose clock agrees with the tag's. */
  public static Frame at(String field, String tag, long timeMillis) {
    return new Frame(
        field, tag, timeMillis, timeMillis * 1000, Axes.ZERO, Axes.ZERO, Axes.ZERO, 0, 0, false);
  }

  public Frame withPosition(double xMetres, double yMetres) {
    return withAxes(new Axes(xMetres, yMetres, 0), accelerationG, rotationDps);
  }

  /** Degrees north and east. Receivers write 0, 0 while they have no fix, so that is none. */
  public Frame withFix(double latitude, double longitude) {
    boolean none = latitude == 0 && longitude == 0;
    return withOptional(none ? null : new Fix(latitude, longitude), speedMps, player);
  }

  /**
   * The device's own count of metres at the {@linkplain #withFix fix}, which must be given first.
   * It tells how far a player went between fixes that are seconds apart.
   */
  public Frame withOdometer(double metres) {
    boolean usable = metres >= 0 && metres < 1e8;
    return fix == null || !usable
        ? this
        : withOptional(new Fix(fix.latitude, fix.longitude, metres), speedMps, player);
  }

  /** The device's own speed. 0 is standing still; a negative speed is none, as phones write it. */
  public Frame withSpeed(double metresPerSecond) {
    return withOptional(fix, metresPerSecond < 0 ? null : metresPerSecond, player);
  }

  /** The wearer's name; a blank one is none. */
  public Frame withPlayer(String name) {
    return withOptional(fix, speedMps, name.isBlank() ? null : name.strip());
  }

  public Frame withAcceleration(double xG, double yG, double zG) {
    return withAxes(positionMetres, new Axes(xG, yG, zG), rotationDps);
  }

  public Frame withRotation(double xDps, double yDps, double zDps) {
    return withAxes(positionMetres, accelerationG, new Axes(xDps, yDps, zDps));
  }

  public Frame withServerMicros(long micros) {
    return withScalars(micros, heartRate, batteryPercent, charging);
  }

  public Frame withHeartRate(double beatsPerMinute) {
    return withScalars(serverMicros, beatsPerMinute, batteryPercent, charging);
  }

  public Frame withBattery(double percent, boolean onCharger) {
    return withScalars(serverMicros, heartRate, percent, onCharger);
  }

  private Frame withAxes(Axes metres, Axes g, Axes dps) {
    return new Frame(
        field,
        tag,
        timeMillis,
        serverMicros,
        metres,
        g,
        dps,
        heartRate,
        batteryPercent,
        charging,
        fix,
        speedMps,
        player);
  }

  private Frame withScalars(long micros, double beats, double percent, boolean onCharger) {
    return new Frame(
        field,
        tag,
        timeMillis,
        micros,
        positionMetres,
        accelerationG,
        rotationDps,
        beats,
        percent,
        onCharger,
        fix,
        speedMps,
        player);
  }

  private Frame withOptional(@Nullable Fix place, @Nullable Double speed, @Nullable String name) {
    return new Frame(
        field,
        tag,
        timeMillis,
        serverMicros,
        positionMetres,
        accelerationG,
        rotationDps,
        heartRate,
        batteryPercent,
        charging,
        place,
        speed,
        name);
  }
}
