package io.touchline.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.core.execution.DefaultExecutorServiceLoader;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveFlinkTest {
  /** Beam's own timer would end the bundle too, so it is the caller that shows ours at work. */
  @Test
  void aBundleIsEndedByItsTasksTimer(@TempDir Path folder) {
    Configuration settings = FlinkSettings.embedded(1, folder.toString());
    try (FlinkContext unused =
        FlinkContext.embedded(new DefaultExecutorServiceLoader(), settings, null, job -> {})) {
      assertThatThrownBy(failingAtEndOfBundle()::run)
          .rootCause()
          .hasMessageContaining(BundleTimer.class.getName() + ".end");
    }
  }

  @Test
  void aJobForAClusterKeepsBeamsTimers(@TempDir Path folder) {
    Configuration settings = FlinkSettings.embedded(1, folder.toString());
    try (FlinkContext unused = new FlinkContext(settings, null, job -> {})) {
      assertThatThrownBy(failingAtEndOfBundle()::run)
          .rootCause()
          .hasMessageStartingWith("ended by")
          .hasMessageNotContaining(BundleTimer.class.getName());
    }
  }

  private static Pipeline failingAtEndOfBundle() {
    Pipeline pipeline =
        Pipeline.create(
            PipelineOptionsFactory.fromArgs(
                    "--runner=FlinkRunner", "--parallelism=1", "--finishBundleBeforeCheckpointing")
                .as(FlinkPipelineOptions.class));
    pipeline
        .apply(GenerateSequence.from(0).withRate(1, Duration.standardSeconds(1)))
        .apply(ParDo.of(new FailAtEndOfBundle()));
    return pipeline;
  }

  static final class FailAtEndOfBundle extends DoFn<Long, Void> {
    @ProcessElement
    public void process() {}

    @FinishBundle
    @SuppressWarnings("DoNotCallSuggester")
    public void finish() {
      throw new IllegalStateException(
          "ended by " + Arrays.toString(new Throwable().getStackTrace()));
    }
  }

  @Test
  void aUsersOlderNamesWinOverOurDefaults() {
    Configuration settings = FlinkSettings.live();

    FlinkSettings.override(
        settings,
        Configuration.fromMap(
            Map.of(
                "state.backend", "hashmap",
                "state.backend.incremental", "false",
                "execution.buffer-timeout", "1 s",
                "restart-strategy", "fixed-delay")));

    assertThat(settings.get(StateBackendOptions.STATE_BACKEND)).isEqualTo("hashmap");
    assertThat(settings.get(CheckpointingOptions.INCREMENTAL_CHECKPOINTS)).isFalse();
    assertThat(settings.get(ExecutionOptions.BUFFER_TIMEOUT)).hasSeconds(1);
    assertThat(settings.get(RestartStrategyOptions.RESTART_STRATEGY)).isEqualTo("fixed-delay");
  }

  @Test
  void checkpointsAreRareOnlyWhereStepsSayThatTheyAreBusy(@TempDir Path folder) throws IOException {
    for (boolean timed : List.of(true, false)) {
      FlinkPipelineOptions options =
          PipelineOptionsFactory.fromArgs("--runner=FlinkRunner").as(FlinkPipelineOptions.class);
      options.as(EngineOptions.class).setStateDir(folder.toString());
      options.setFinishBundleBeforeCheckpointing(timed);

      Engine.of(new Job(options, Set.of("finishBundleBeforeCheckpointing"), true, Map::of)).close();

      assertThat(options.getCheckpointingInterval()).isEqualTo(timed ? 30_000 : 2000);
    }
  }

  @Test
  void aRunThatIsStuckFromItsStartHasACheckpointAge(@TempDir Path folder) throws IOException {
    PipelineOptions options = PipelineOptionsFactory.fromArgs("--runner=FlinkRunner").create();
    options.as(EngineOptions.class).setStateDir(folder.toString());
    Instant before = Instant.now();

    try (Engine engine = Engine.of(new Job(options, Set.of(), true, Map::of))) {
      assertThat(engine.latestCheckpoint().orElseThrow()).isBetween(before, Instant.now());
    }
  }
}
