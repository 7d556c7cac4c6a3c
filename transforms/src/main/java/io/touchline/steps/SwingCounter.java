package io.touchline.steps;

import io.touchline.frames.Frames;
import org.jspecify.annotations.Nullable;

/**
 * The {@link StepDetector#SWING} detector. {@link SwingAxis} reduces the gyroscope to the leg's
 * turning back and forth, and {@link Gait} counts the swings in that. While a tag reports no
 * rotation at all, {@link Rhythm} counts from the acceleration instead.
 */
final class SwingCounter implements StepCounter {
  /** A gyroscope at rest can read 0 for a frame or two, but one that is silent this long is off. */
  private static final long GYROSCOPE_SILENCE_MILLIS = 1000;

  private static final long NEVER = Long.MIN_VALUE / 2;

  private final SwingAxis axis;
  private final Gait gait;
  private @Nullable Rhythm rhythm;
  private long frameMillis = NEVER;
  private long rotationMillis = NEVER;

  /**
   * @param frameMillis the time of the latest frame
   * @param rotationMillis the time of the latest frame with rotation
   */
  record SwingMemory(
      long frameMillis,
      long rotationMillis,
      SwingAxis.Saved axis,
      Gait.Saved gait,
      Rhythm.@Nullable Saved rhythm)
      implements Memory {
    @Override
    public StepCounter resume() {
      SwingCounter counter = new SwingCounter(axis.resume(), gait.resume());
      counter.rhythm = rhythm == null ? null : rhythm.resume();
      counter.frameMillis = frameMillis;
      counter.rotationMillis = rotationMillis;
      return counter;
    }
  }

  SwingCounter() {
    this(new SwingAxis(), new Gait());
  }

  private SwingCounter(SwingAxis axis, Gait gait) {
    this.axis = axis;
    this.gait = gait;
  }

  @Override
  public Memory memory() {
    return new SwingMemory(
        frameMillis,
        rotationMillis,
        axis.save(),
        gait.save(),
        rhythm == null ? null : rhythm.save());
  }

  @Override
  public int count(Frames frames, int row) {
    long millis = frames.timeMillis(row);
    long elapsedMillis = Math.max(0, millis - frameMillis);
    frameMillis = millis;
    if (frames.hasRotation(row)) {
      double seconds = Math.max(0, millis - rotationMillis) * 1e-3;
      rotationMillis = millis;
      rhythm = null;
      double x = frames.rotationDps(row, 0);
      double y = frames.rotationDps(row, 1);
      double z = frames.rotationDps(row, 2);
      double swingDps = axis.follow(x, y, z, seconds);
      return gait.count(swingDps, x * x + y * y + z * z, seconds);
    } else if (millis - rotationMillis < GYROSCOPE_SILENCE_MILLIS) {
      return 0;
    }
    if (rhythm == null) {
      rhythm = Rhythm.at(frames, row);
      return 0;
    }
    return rhythm.count(frames, row, elapsedMillis);
  }
}
