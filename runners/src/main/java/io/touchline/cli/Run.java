package io.touchline.cli;

import io.touchline.engines.Engine;
import io.touchline.engines.Job;
import io.touchline.engines.Replay;
import io.touchline.engines.SeasonEditor;
import io.touchline.engines.Workers;
import io.touchline.pipelines.Plan;
import io.touchline.pipelines.Sources;
import io.touchline.pipelines.graph.LiveState;
import io.touchline.pipelines.graph.RunMonitor;
import io.touchline.pipelines.season.SeasonChange;
import io.touchline.pipelines.season.SeasonUpdate;
import io.touchline.state.RecentRejections;
import io.touchline.stores.read.RunTally;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;

/** One run of the pipeline in the terminal: its progress, Ctrl-C and its closing summary. */
final class Run {
  private static final List<String> LIVE_ONLY =
      List.of("stateDir", "startEmpty", "takeOver", "resetSource", "metrics");

  private final List<String> arguments;
  private final PrintWriter out;
  private final PrintWriter err;
  private final RunOptions.All options;
  private final boolean live;
  private final Instant start = Instant.now();
  private final Set<String> noticesShown = ConcurrentHashMap.newKeySet();

  Run(List<String> arguments, PrintWriter out, PrintWriter err) {
    this.arguments = List.copyOf(arguments);
    this.out = out;
    this.err = err;
    options = RunOptions.parse(arguments);
    Workers.check(options, arguments);
    live = !options.getAdd() && Sources.areLive(options);
    if (!live && !Collections.disjoint(RunOptions.names(arguments), LIVE_ONLY)) {
      throw new IllegalArgumentException(
          "--%s are for live runs; leave them out of a replay"
              .formatted(String.join(", --", LIVE_ONLY)));
    }
  }

  void toEnd() throws IOException {
    toEnd(() -> false);
  }

  /**
   * @param stopped whether the caller has had a signal, before a live run could take it itself
   */
  void toEnd(BooleanSupplier stopped) throws IOException {
    if (live) {
      live(stopped);
    } else if (options.getAdd()) {
      changeSeason(List.of());
    } else {
      replay();
    }
  }

  /** Does what {@code --add} asks for, and takes some recordings out. */
  void changeSeason(List<String> removals) throws IOException {
    Set<String> given = RunOptions.names(arguments);
    SeasonChange change = SeasonChange.of(options, given);
    for (String recording : removals) {
      change = change.removing(recording);
    }
    Replay.Watcher watcher =
        new Replay.Watcher() {
          @Override
          public Closeable watch(Supplier<String> doing, Optional<Runnable> stop) {
            return Run.this.watch(doing, stop);
          }

          @Override
          public void announce(String sentence) {
            out.println(sentence);
          }
        };
    SeasonUpdate.Done done =
        new SeasonEditor(() -> RunOptions.parse(arguments), given).apply(change, watcher);
    TallyTable.print(out, done, removals.size());
    out.println("The season is in " + options.getOut() + ".");
    TallyTable.requireNoLoss(Replay.Result.of(done.summary()));
    out.printf(Locale.ROOT, "Done in %.1f s.%n", seconds());
  }

  private void replay() throws IOException {
    Replay.Result result =
        new Replay(() -> RunOptions.parse(arguments), RunOptions.names(arguments)).run(this::watch);
    String folder = options.getOut();
    if (result.detached()) {
      out.println(
          folder == null
              ? "The job is handed over."
              : "The job is handed over. When it is done: touchline publish --out=" + folder);
      return;
    }
    TallyTable.print(out, result);
    if (folder != null) {
      out.println("The results are in " + folder + ".");
    } else if (options.getMongo() == null
        && result.tallies().stream().anyMatch(tally -> tally.rejected() > 0)) {
      out.println("Give --out or --mongo to keep the rejected records with their reasons.");
    }
    TallyTable.requireNoLoss(result);
    out.printf(Locale.ROOT, "Done in %.1f s.%n", seconds());
  }

  Closeable watch(Supplier<String> doing, Optional<Runnable> stop) {
    Optional<StopSignal> signal = stop.map(StopSignal::new);
    Progress progress =
        new Progress(err, 10, () -> "%s (%.0f s)".formatted(doing.get(), seconds()));
    return () -> {
      progress.close();
      signal.ifPresent(StopSignal::close);
    };
  }

  private void live(BooleanSupplier stopped) throws IOException {
    Plan plan = new Plan(options);
    try (Engine engine =
        Engine.of(new Job(options, RunOptions.names(arguments), true, plan::binding))) {
      Pipeline pipeline = Pipeline.create(options);
      prepare(plan, engine, pipeline);
      if (engine.isInThisJvm()) {
        liveHere(engine, pipeline, plan.monitor(), stopped);
        return;
      }
      try (StopSignal unused = engine.takesSignals() ? new StopSignal(engine::stop) : null) {
        out.println(
            engine.run(pipeline) == Engine.End.DETACHED ? "The job is running." : "Stopped.");
      }
    }
  }

  /** Adds the graph, and says where its state and its rejected records are kept. */
  private void prepare(Plan plan, Engine engine, Pipeline pipeline) throws IOException {
    LiveState state = engine.state();
    boolean noOutputKeepsRejected = options.getOut() == null && options.getMongo() == null;
    Optional<String> rejected = engine.rejectedFolder();
    rejected.ifPresent(folder -> plan.add(new RecentRejections(folder, noOutputKeepsRejected)));
    plan.prepare(pipeline, state, state.empty() ? options.getStartEmpty() : options.getTakeOver());

    err.printf(
        "State is kept in %s%s.%n", state.place(), state.empty() ? ", and begins empty" : "");
    if (options.getBackfill() != null) {
      err.println(
          state.empty()
              ? "Its past is read from " + options.getBackfill() + "."
              : "It has begun already, so --backfill is ignored.");
    }
    if (noOutputKeepsRejected && rejected.isPresent()) {
      err.println("Recent rejected records are kept there, in rejected/.");
    }
  }

  private void liveHere(
      Engine engine, Pipeline pipeline, RunMonitor monitor, BooleanSupplier stopped)
      throws IOException {
    try (Closeable unusedServer =
            new MetricsServer(monitor::tallies, engine::latestCheckpoint)
                .start(options.getMetrics());
        StopSignal unusedSignal = new StopSignal(engine::stop);
        Progress unusedProgress = new Progress(err, 60, () -> status(monitor))) {
      err.println("Running live; Ctrl-C stops it cleanly.");
      if (!stopped.getAsBoolean()) {
        engine.run(pipeline);
      }
    }
    out.println("Stopped. " + status(monitor));
  }

  /** Prints the notices that are new, and returns a line on what has been read. */
  private String status(RunMonitor monitor) {
    List<RunTally> tallies = monitor.tallies();
    TallyTable.notices(tallies).stream().filter(noticesShown::add).forEach(err::println);
    String read =
        tallies.stream()
            .map(t -> "%,d %s (%,d rejected)".formatted(t.read(), t.stream(), t.rejected()))
            .collect(Collectors.joining(", "));
    return read.isEmpty() ? "Nothing read yet." : "Read " + read + ".";
  }

  private double seconds() {
    return Duration.between(start, Instant.now()).toMillis() / 1000.0;
  }
}
