package io.touchline.bench;

import static java.util.Objects.requireNonNull;

import io.touchline.bench.peers.Task;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import redis.clients.jedis.Jedis;

/**
 * The checkout, the scratch folder and the servers that {@code dev/bench} has set up, and how each
 * system's JVM is started in them.
 *
 * @param kafka as host and port
 */
record Rig(Path root, Path work, String kafka, String redis) {
  static final String TOUCHLINE = "touchline";
  static final String HEAP = "2g";

  private static final Map<String, String> MAIN_CLASSES =
      Map.of(
          "flink", "io.touchline.bench.flink.FlinkPeer",
          "beam", "io.touchline.bench.beam.BeamPeer",
          "storm", "io.touchline.bench.storm.StormPeer",
          "loop", "io.touchline.bench.loop.LoopPeer");

  static Rig fromEnvironment() {
    return new Rig(
        Path.of(variable("BENCH_ROOT")),
        Path.of(variable("BENCH_WORK")),
        variable("KAFKA"),
        variable("REDIS_URL"));
  }

  /** Where a run writes its results. */
  Path out() {
    return scratch().resolve("out");
  }

  Path scratch() {
    return work.resolve("run");
  }

  /** Forgets all that the run before wrote. */
  void clear() throws IOException {
    FileUtils.deleteDirectory(scratch().toFile());
    Files.createDirectories(scratch());
    try (Jedis client = redisClient()) {
      client.flushAll();
    }
  }

  Jedis redisClient() {
    return new Jedis(URI.create(redis), 60_000);
  }

  /** The real command, as users run it. */
  List<String> touchline(String... arguments) {
    return Stream.concat(Stream.of(root.resolve(TOUCHLINE).toString()), Stream.of(arguments))
        .toList();
  }

  /** A peer, which {@code dev/bench} has given its flags and its class path. */
  List<String> peer(String name, String workload, String input, String output) throws IOException {
    List<String> command = new ArrayList<>(Files.readAllLines(work.resolve(name + ".command")));
    command.add(requireNonNull(MAIN_CLASSES.get(name)));
    command.addAll(new Task(workload, input, output, scratch().toString()).arguments());
    return command;
  }

  Jvm start(List<String> command, String heap) throws IOException {
    return new Jvm(command, "-Xmx" + heap + " -Djava.io.tmpdir=" + scratch(), scratch());
  }

  private static String variable(String name) {
    return requireNonNull(System.getenv(name), name + " is not set; start this with dev/bench");
  }
}
