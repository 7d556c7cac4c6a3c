package io.touchline.steps;

import io.touchline.intake.Rejected;
import org.apache.beam.sdk.annotations.Internal;

/** Takes what comes of a tag's frames. */
@Internal
public interface StepListener {
  void slice(Slice slice);

  void frames(SteppedFrames frames);

  void rejected(Rejected rejected);
}
