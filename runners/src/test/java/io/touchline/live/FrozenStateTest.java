package io.touchline.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.measures.Quantity;
import io.touchline.pipelines.Plan;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.state.SavepointContents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.function.UnaryOperator;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a checkpoint is read by may be added to. Any other change needs a migration. */
class FrozenStateTest {
  private static final Path FROZEN = Path.of("src/test/resources/checkpoints/frozen.txt");
  private static final Path CURRENT = Path.of("target/frozen.txt");
  private static final List<String> STREAMS =
      List.of("frames", "views", "searches", "calls", "appEvents");

  @TempDir Path folder;

  @Test
  @SuppressWarnings("EnumOrdinal")
  void noStatefulStepStateIdOrStoredTypeChangesOrGoes() throws Exception {
    StoredParts parts = new StoredParts();
    try (Servers servers = new Servers(folder.resolve("redis"))) {
      Servers.Stores stores = servers.newStores();
      UnaryOperator<String> queue = stream -> servers.queue("amqp", stream);
      graph(everySink(servers::topic, stores)).traverseTopologically(parts);
      graph(everySink(queue, stores)).traverseTopologically(parts);

      Sample.fillTopic(servers.topicName("frames"), 0, List.of());
      for (String stream : STREAMS.subList(1, STREAMS.size())) {
        Sample.fillQueue(queue.apply(stream), List.of());
      }
      Path savepoint =
          savepoint(
              everySink(
                  stream -> stream.equals("frames") ? servers.topic(stream) : queue.apply(stream),
                  stores));
      SavepointContents.of(savepoint, parts.steps(), folder.resolve("copy")).forEach(parts::add);
    }
    // With --backfill, these are around a source's splits and marks.
    for (String name : List.of("AfterPast", "AfterPast$Mark", "Backfill")) {
      parts.addClass("io.touchline.pipelines.io.backfill." + name);
    }
    SortedSet<String> current = parts.lines();
    // Totals are stored by these numbers.
    for (Quantity quantity : Quantity.values()) {
      current.add("quantity %02d %s".formatted(quantity.ordinal(), quantity));
    }
    Files.write(CURRENT, current);
    List<String> frozen = Files.readAllLines(FROZEN);

    assertThat(frozen.stream().filter(line -> !current.contains(line)))
        .as(
            "what checkpoints hold and this code lacks. Put it back, or add a migration to"
                + " StateFormat.MIGRATIONS as docs/extending.md says, and then copy runners/%s to"
                + " runners/%s",
            CURRENT, FROZEN)
        .isEmpty();
    assertThat(current.stream().filter(line -> !frozen.contains(line)))
        .as("what is new; to freeze it, copy runners/%s to runners/%s", CURRENT, FROZEN)
        .isEmpty();
  }

  /** With two subtasks, a queue has an idle split as well. */
  private Path savepoint(List<String> options) throws IOException {
    Path state = folder.resolve("state");
    options.addAll(List.of("--stateDir=" + state, "--parallelism=2"));
    try (LiveRun run = new LiveRun(options, folder)) {
      run.awaitCheckpoint();
      run.stop();
    }
    return LiveRun.savepointFiles(state).get(0).getParent();
  }

  private List<String> everySink(UnaryOperator<String> source, Servers.Stores stores)
      throws IOException {
    List<String> options = new ArrayList<>(Sample.club(folder));
    for (String stream : STREAMS) {
      options.add("--" + stream + "=" + source.apply(stream));
    }
    options.addAll(stores.options());
    options.addAll(
        List.of(
            "--redisFeed",
            "--typingPause=4s",
            "--kafkaOut=kafka://" + Servers.KAFKA,
            "--topicPrefix=" + folder.getFileName(),
            "--out=" + folder.resolve("out"),
            "--archive=" + folder.resolve("archive")));
    return options;
  }

  private static Pipeline graph(List<String> arguments) throws IOException {
    TouchlineOptions options =
        PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new))
            .as(TouchlineOptions.class);
    options.setRunner(FlinkRunner.class);
    Pipeline pipeline = Pipeline.create(options);
    new Plan(options).connect(pipeline);
    return pipeline;
  }
}
