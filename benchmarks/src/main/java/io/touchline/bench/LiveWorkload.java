package io.touchline.bench;

import static java.util.Objects.requireNonNull;

import io.touchline.bench.Inputs.Input;
import io.touchline.pipelines.columns.SecondLayouts;
import io.touchline.stores.csv.CsvCells;
import io.touchline.stores.rows.Tables;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A backlog in Kafka to files of seconds. Each frame is a message stamped with its server time, as
 * after an outage of the job. A run is done when its files hold the rows of a replay.
 */
final class LiveWorkload implements Workload {
  private record Backlog(String address, Digest seconds) {}

  private final Rig rig;
  private final Inputs inputs;
  private final Map<Input, Backlog> backlogs = new HashMap<>();

  LiveWorkload(Rig rig, Inputs inputs) {
    this.rig = rig;
    this.inputs = inputs;
  }

  @Override
  public String name() {
    return "frames-live";
  }

  @Override
  public List<Map.Entry<String, Integer>> targets() {
    return List.of(Map.entry("flink", 1));
  }

  @Override
  public Input input(String system) throws IOException {
    return inputs.frames(inputs.scaled(4_000_000), 10, 1);
  }

  @Override
  public Input tinyInput() throws IOException {
    return inputs.frames(2200, 1, 1);
  }

  @Override
  public Run run(String system, Input input) throws Exception {
    if (!backlogs.containsKey(input)) {
      backlogs.put(input, prepare(input));
    }
    Backlog backlog = requireNonNull(backlogs.get(input));
    rig.clear();
    List<String> command =
        system.equals(Rig.TOUCHLINE)
            ? rig.touchline(
                "run",
                "--frames=kafka://" + backlog.address,
                "--timeZone=UTC",
                "--out=" + rig.out(),
                "--stateDir=" + rig.scratch().resolve("state"))
            : rig.peer(system, name(), backlog.address, rig.out().toString());
    try (Jvm jvm = rig.start(command, Rig.HEAP)) {
      Jvm.Cost cost =
          jvm.until(
              () ->
                  rowBytes(system) >= backlog.seconds.bytes()
                      && latestRows().equals(backlog.seconds));
      return new Run(cost, backlog.seconds);
    }
  }

  private Backlog prepare(Input input) throws Exception {
    new FramesWorkload(rig, inputs).run(Rig.TOUCHLINE, input);
    try (Topic topic = new Topic(rig.kafka());
        BufferedReader lines = Files.newBufferedReader(input.file())) {
      for (String line; (line = lines.readLine()) != null; ) {
        topic.send(FrameText.tag(line), FrameText.serverMillis(line), line);
      }
      return new Backlog(topic.address(), Digest.ofTable(rig.out(), Tables.SECONDS));
    }
  }

  /** Asks only for sizes, so that watching takes next to nothing from the run. */
  private long rowBytes(String system) throws IOException {
    int header =
        system.equals(Rig.TOUCHLINE) ? CsvCells.header(SecondLayouts.seconds().table()).length : 0;
    return Digest.files(rig.out(), Tables.SECONDS).stream()
        .mapToLong(file -> file.toFile().length() - header)
        .sum();
  }

  /** A later row for a field, tag and time replaces an earlier one. */
  private Digest latestRows() throws IOException {
    Map<String, String> rows = new HashMap<>();
    for (Path file : Digest.files(rig.out(), Tables.SECONDS)) {
      Digest.rows(file).forEach(row -> rows.put(keyOf(row), row));
    }
    return Digest.of(rows.values().stream());
  }

  private static String keyOf(String row) {
    return row.substring(0, row.indexOf(',', row.indexOf(',', row.indexOf(',') + 1) + 1) + 1);
  }
}
