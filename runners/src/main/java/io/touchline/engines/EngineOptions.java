package io.touchline.engines;

import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** How a run is kept and watched. */
@Description("Live runs")
public interface EngineOptions extends PipelineOptions {
  @Description(
      "A folder for checkpoints. The same command started again goes on from the newest;"
          + " on a cluster, from --savepointPath.")
  @Nullable String getStateDir();

  void setStateDir(@Nullable String folder);

  @Description("Serves Prometheus metrics at /metrics on PORT (loopback) or HOST:PORT.")
  @Nullable String getMetrics();

  void setMetrics(@Nullable String address);

  @Description("Hands the job to the Flink cluster or Dataflow, and returns without waiting.")
  boolean getDetached();

  void setDetached(boolean detached);
}
