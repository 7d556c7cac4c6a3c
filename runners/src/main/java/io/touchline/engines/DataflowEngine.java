package io.touchline.engines;

import io.touchline.intake.StreamName;
import io.touchline.stores.access.ServerAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.ApplicationNameOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A replay on Google Cloud Dataflow. The runner is known by name, since most runs lack its jars.
 */
final class DataflowEngine implements Engine {
  private static final Logger LOG = LoggerFactory.getLogger(DataflowEngine.class);

  private final boolean detached;
  private final CompletableFuture<PipelineResult> submitted = new CompletableFuture<>();
  private boolean ended;

  DataflowEngine(Job job) {
    if (job.live()) {
      throw new IllegalArgumentException(
          "Dataflow runs replays only; give files, or Kafka with ?until=, or run live on Flink");
    }
    job.unlessGiven(
        "appName", () -> job.options().as(ApplicationNameOptions.class).setAppName("touchline"));
    detached =
        job.options().as(EngineOptions.class).getDetached()
            || job.given().contains("templateLocation");
  }

  static boolean isChosen(PipelineOptions options) {
    return options.getRunner().getSimpleName().equals("DataflowRunner");
  }

  /** Left to itself, Beam would guess the project and region, and make a bucket. */
  static void check(Map<String, String> given) {
    List<String> missing =
        Stream.of("project=ID", "region=REGION", "tempLocation=gs://BUCKET/FOLDER")
            .filter(form -> given.getOrDefault(form.substring(0, form.indexOf('=')), "").isBlank())
            .toList();
    if (!missing.isEmpty()) {
      throw new IllegalArgumentException("Dataflow needs --" + String.join(" and --", missing));
    }
    Stream.concat(
            Arrays.stream(StreamName.values()).map(StreamName::label),
            Stream.of("out", "tempLocation"))
        .forEach(
            option -> {
              String place = given.get(option);
              if (place != null
                  && !place.startsWith("gs://")
                  && ServerAddress.kindOf(place).isEmpty()) {
                throw new IllegalArgumentException(
                    "Dataflow's workers cannot reach --%s=%s; give gs://BUCKET/PATH"
                        .formatted(option, place));
              }
            });
  }

  @Override
  public End run(Pipeline pipeline) throws IOException {
    PipelineResult.State state;
    try {
      PipelineResult job = pipeline.run();
      submitted.complete(job);
      if (detached) {
        return End.DETACHED;
      }
      LOG.info("Dataflow has the job {}", pipeline.getOptions().getJobName());
      state = job.waitUntilFinish();
    } catch (RuntimeException e) {
      throw JobFailure.of(e);
    }
    ended = state != null && state.isTerminal();
    if (state == PipelineResult.State.DONE) {
      return End.FINISHED;
    } else if (state == PipelineResult.State.CANCELLED) {
      return End.STOPPED;
    }
    throw new IOException(
        ended
            ? "The job failed; its log in Dataflow says why"
            : "Lost touch with the job; if Dataflow finishes it, run touchline publish");
  }

  @Override
  public void stop() {
    var unused =
        submitted.thenAccept(
            job -> {
              try {
                job.cancel();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  @Override
  public boolean isInThisJvm() {
    return false;
  }

  @Override
  public boolean mayStillRun() {
    return !ended;
  }
}
