package io.touchline.steps;

import io.touchline.frames.Frames;

/** The {@link StepDetector#SWING} detector: two steps for each fast swing of the leg. */
final class SwingCounter implements StepCounter {
  private static final double SWING_DPS = 150;
  private static final long LEAST_STRIDE_MILLIS = 800;

  private long strideMillis;

  record SwingMemory(long strideMillis) implements Memory {
    @Override
    public StepCounter resume() {
      SwingCounter counter = new SwingCounter();
      counter.strideMillis = strideMillis;
      return counter;
    }
  }

  @Override
  public Memory memory() {
    return new SwingMemory(strideMillis);
  }

  @Override
  public int count(Frames frames, int row) {
    double x = frames.rotationDps(row, 0);
    double y = frames.rotationDps(row, 1);
    double z = frames.rotationDps(row, 2);
    long millis = frames.timeMillis(row);
    if (x * x + y * y + z * z < SWING_DPS * SWING_DPS
        || millis - strideMillis < LEAST_STRIDE_MILLIS) {
      return 0;
    }
    strideMillis = millis;
    return 2;
  }
}
