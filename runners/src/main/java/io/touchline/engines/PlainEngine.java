package io.touchline.engines;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.jspecify.annotations.Nullable;

/** A runner that needs no more than Beam's own way to run a pipeline, such as DirectRunner. */
final class PlainEngine implements Engine {
  private volatile @Nullable PipelineResult running;

  PlainEngine(Job job) {
    if (job.options().as(EngineOptions.class).getStateDir() != null) {
      throw new IllegalArgumentException(
          job.options().getRunner().getSimpleName()
              + " keeps no checkpoints in --stateDir; leave it out, or use FlinkRunner");
    }
    DirectOptions direct = job.options().as(DirectOptions.class);
    direct.setBlockOnRun(false);
    // These checks are for a transform's author. They copy every element several times over.
    job.unlessGiven("enforceImmutability", () -> direct.setEnforceImmutability(false));
    job.unlessGiven("enforceEncodability", () -> direct.setEnforceEncodability(false));
  }

  @Override
  public End run(Pipeline pipeline) throws IOException {
    PipelineResult.State state;
    try {
      PipelineResult result = pipeline.run();
      running = result;
      state = result.waitUntilFinish();
    } catch (RuntimeException e) {
      throw JobFailure.of(e);
    }
    if (state == PipelineResult.State.FAILED) {
      throw new IOException("The job failed; its runner's log says why");
    }
    return state == PipelineResult.State.DONE ? End.FINISHED : End.STOPPED;
  }

  @Override
  public void stop() {
    PipelineResult result = running;
    try {
      if (result != null) {
        result.cancel();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
