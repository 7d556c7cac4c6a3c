package io.touchline.bench;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command behind {@code dev/bench}, which builds it and starts its servers. */
@Command(name = "dev/bench", description = "Measures Touchline, and its peers beside it.")
public final class Bench implements Callable<Integer> {
  private static final List<String> WORKLOADS = List.of("frames", "frames-live", "views");

  @Parameters(
      paramLabel = "MODE",
      description = {
        "frames, frames-live, views: against the peers. These three are the default.",
        "latency: a search and a per-second row on their way to Redis, under load.",
        "idle: the same job with nothing to read.",
        "compiler-replay, compiler-live: long runs with compiler.options and without.",
        "history: time and peak memory in a 1 GB heap, and then at ten times the days.",
        "season: one day added to a season of many, against its targets.",
        "edit: a drill made through serve --edit, against its target.",
        "suggest: /api/suggest among a million queries, over a folder and over Redis.",
        "cores: one core against two.",
        "skew: one very large city, and one very busy counter.",
        "demo: the time of ./touchline demo."
      })
  private List<String> modes = WORKLOADS;

  @Option(
      names = "--quick",
      description = "Ends in ten minutes: one round, fewer peers, and inputs cut to the time.")
  private boolean quick;

  @Option(
      names = "--rounds",
      description = "Runs of each measurement; 3 by default, and 1 with --quick.")
  private int rounds = 3;

  @Option(
      names = "--scale",
      description = "Multiplies the size of every input, and the length of every live load.")
  private double scale = 1;

  @Option(
      names = "--peers",
      split = ",",
      description =
          "Some of release, flink, beam, storm, loop and duckdb, or none; all by default.")
  private @Nullable List<String> peers;

  @Option(names = "--once", split = ",", description = "Peers that run in the first round only.")
  private List<String> once = List.of();

  @Option(names = "--seasonDays", description = "The days that a season has; 200 by default.")
  private int seasonDays = 200;

  @Option(names = "--json", paramLabel = "FILE", description = "Also writes the rates there.")
  private @Nullable Path json;

  @Option(names = "--inputs", paramLabel = "FOLDER", description = "Keeps inputs there for reuse.")
  private @Nullable Path inputs;

  @Option(names = "--help", usageHelp = true, description = "Shows this.")
  boolean help;

  private final List<Standings.Rate> rates = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Bench()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    Rig rig = Rig.fromEnvironment();
    Path folder = inputs == null ? rig.work().resolve("inputs") : inputs;
    int times = quick ? 1 : rounds;
    Inputs raced = new Inputs(folder, scale);
    Inputs files = new Inputs(folder, quick ? scale / 4 : scale);
    Scaling scaling = new Scaling(rig, files, times);
    CompilerTrial compiler = new CompilerTrial(rig, files, times);
    Map<String, Mode> known =
        Map.ofEntries(
            entry("frames", () -> race(rig, new FramesWorkload(rig, raced), times)),
            entry("frames-live", () -> race(rig, new LiveWorkload(rig, raced), times)),
            entry("views", () -> race(rig, new ViewsWorkload(rig, raced), times)),
            entry("latency", new Latency(rig, files, times)::run),
            entry("idle", new Idle(rig, files, times)::run),
            entry("compiler-replay", compiler::replay),
            entry("compiler-live", compiler::live),
            entry("history", scaling::history),
            entry("season", new SeasonCost(rig, files, times, seasonDays)::run),
            entry("edit", new EditCost(rig, files, times)::run),
            entry("suggest", new SuggestLatency(rig, files)::run),
            entry("cores", scaling::cores),
            entry("skew", scaling::skew),
            entry("demo", scaling::demo));
    if (!known.keySet().containsAll(modes) || times < 1 || scale <= 0 || seasonDays < 1) {
      CommandLine.usage(this, System.err);
      return CommandLine.ExitCode.USAGE;
    }
    for (String peer : Objects.requireNonNullElse(peers, List.<String>of())) {
      if (!peer.equals("none") && !rig.has(peer)) {
        System.err.println("dev/bench: there is no peer " + peer + " here; --help names them");
        return CommandLine.ExitCode.USAGE;
      }
    }
    for (String mode : modes) {
      requireNonNull(known.get(mode)).run();
      if (json != null) {
        new ObjectMapper().writerWithDefaultPrettyPrinter().writeValue(json.toFile(), rates);
      }
    }
    return CommandLine.ExitCode.OK;
  }

  private void race(Rig rig, Workload workload, int times) throws Exception {
    List<Peer> chosen =
        workload.peers().stream()
            .filter(peer -> peers == null ? rig.has(peer.system()) : peers.contains(peer.system()))
            .filter(peer -> !quick || peer.target() > 0 || peer.equals(Peer.STORM_VIEWS))
            .toList();
    Race race = new Race(workload, chosen);
    Standings standings = quick ? race.runQuickly(allowance(workload)) : race.run(times, once);
    standings.print();
    rates.addAll(standings.rates());
  }

  private Allowance allowance(Workload workload) {
    return Allowance.forFirstOf(
        modes.subList(modes.indexOf(workload.name()), modes.size()),
        Instant.ofEpochSecond(Long.parseLong(Rig.variable("BENCH_BEGAN"))));
  }

  private interface Mode {
    void run() throws Exception;
  }
}
