package io.touchline.engines;

import io.touchline.dashboard.Report;
import io.touchline.pipelines.Plan;
import io.touchline.pipelines.StoredZone;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.io.folder.FolderSinks;
import io.touchline.pipelines.lists.ShownResults;
import io.touchline.pipelines.options.AppOptions;
import io.touchline.pipelines.season.SeasonUpdate;
import io.touchline.stores.folder.Summary;
import io.touchline.stores.publish.ReplayFolder;
import io.touchline.stores.read.RejectedCount;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.season.SeasonRecording;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;

/**
 * A run over input that ends, from its options to its published results. It prints nothing, and can
 * be run any number of times, also beside others in the same JVM; each time it reads its files
 * anew.
 *
 * @param options gives fresh ones for each run, since the engine changes them
 * @param given the names of the options that the user set
 */
public record Replay(Supplier<? extends TouchlineOptions> options, Set<String> given)
    implements Callable<Replay.Result> {
  /**
   * How a replay ended.
   *
   * @param detached whether the job goes on elsewhere, so that nothing is known of it yet
   * @param tallies empty if the job ran elsewhere and had no result folder
   * @param rejectedByReason empty without a result folder
   */
  public record Result(
      boolean detached, List<RunTally> tallies, List<RejectedCount> rejectedByReason) {
    public static Result of(Summary published) {
      return new Result(false, published.tallies(), published.rejectedByReason());
    }
  }

  /** Follows a replay through the job, and then through publishing. */
  public interface Watcher {
    /**
     * Called as each of the two begins. What it returns is closed when that one ends.
     *
     * @param doing says at any moment how the work is getting on
     * @param stop ends the work early; empty where that is not the watcher's to do
     */
    Closeable watch(Supplier<String> doing, Optional<Runnable> stop);

    /** Told, before the work begins, that a whole season is to be worked out again, and why. */
    default void announce(String sentence) {}

    /** As {@link SeasonUpdate.Host#losing}. */
    default void losing(SeasonRecording recording) throws IOException {}
  }

  @Override
  public Result call() throws IOException {
    return run((doing, stop) -> () -> {});
  }

  public Result run(Watcher watcher) throws IOException {
    TouchlineOptions fresh = options.get();
    StoredZone.adopt(fresh);
    Plan plan = new Plan(fresh);
    Optional<ReplayFolder> folder = FolderSinks.replayFolder(fresh);
    try (Closeable unusedLock = folder.isPresent() ? folder.get().lock() : null) {
      Engine.End end = runJob(fresh, given, plan, () -> {}, watcher);
      if (end == Engine.End.STOPPED) {
        throw new IOException(whatStoppingLeft(fresh));
      } else if (end == Engine.End.DETACHED || folder.isEmpty()) {
        return new Result(end == Engine.End.DETACHED, plan.monitor().tallies(), List.of());
      }
      try (Closeable unused = watcher.watch(() -> "Publishing", Optional.empty())) {
        return Result.of(folder.get().publish(reporter(fresh)));
      }
    }
  }

  /** Writes the report, with the blocklist and the titles that the options name. */
  public static ReplayFolder.Reporter reporter(AppOptions options) {
    return (results, file) ->
        Report.write(
            ShownResults.of(results, options.getBlocklist(), options.getTopicTitles()), file);
  }

  /**
   * Prepares a plan, calls {@code ready}, and runs the job. What a failed one staged is dropped.
   */
  static Engine.End runJob(
      TouchlineOptions fresh, Set<String> given, Plan plan, Runnable ready, Watcher watcher)
      throws IOException {
    Optional<ReplayFolder> folder = FolderSinks.replayFolder(fresh);
    Engine.End end = Engine.End.STOPPED;
    try (Engine engine = Engine.of(new Job(fresh, given, false, plan::binding))) {
      Pipeline pipeline = Pipeline.create(fresh);
      plan.prepare(pipeline);
      ready.run();
      Optional<Runnable> stop =
          engine.takesSignals() ? Optional.of(engine::stop) : Optional.empty();
      try (Closeable unused = watcher.watch(() -> doing(plan), stop)) {
        end = engine.run(pipeline);
      } finally {
        if (end == Engine.End.STOPPED && !engine.mayStillRun() && folder.isPresent()) {
          folder.get().discard();
        }
      }
    }
    return end;
  }

  /** A folder changes only after the job, and a server during it. */
  private static String whatStoppingLeft(TouchlineOptions options) {
    if (!Job.writesToAServer(options)) {
      return "Stopped before the end; earlier results are as they were";
    }
    return "Stopped before the end; the servers may have part of this run's figures beside earlier"
        + " ones, so run it again to finish"
        + (options.getOut() == null ? "" : ". The folder's results are as they were");
  }

  private static String doing(Plan plan) {
    long total = plan.sizeBytes().orElse(0);
    long read = plan.monitor().bytesRead();
    return read > 0 && read < total ? "Reading: " + 100 * read / total + "%" : "Working";
  }
}
