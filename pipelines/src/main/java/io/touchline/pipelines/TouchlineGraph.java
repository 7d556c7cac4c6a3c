package io.touchline.pipelines;

import static io.touchline.intake.StreamName.APP_EVENTS;
import static io.touchline.intake.StreamName.CALLS;
import static io.touchline.intake.StreamName.FRAMES;
import static io.touchline.intake.StreamName.SEARCHES;
import static io.touchline.intake.StreamName.VIEWS;

import io.touchline.counts.SnapshotCounts;
import io.touchline.events.EventBatch;
import io.touchline.events.ParseEvents;
import io.touchline.frames.FrameBlock;
import io.touchline.frames.ParseFrame;
import io.touchline.history.History;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Accounts;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Input;
import io.touchline.pipelines.graph.Measurements;
import io.touchline.pipelines.graph.RunMonitor;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.graph.Stages;
import io.touchline.pipelines.io.recordings.ReadRecordings;
import io.touchline.pipelines.lists.Blocking;
import io.touchline.ranking.HotSearches;
import io.touchline.ranking.Scores;
import io.touchline.steps.CountSteps;
import io.touchline.stores.people.Forgotten;
import io.touchline.wiring.Inputs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * The one graph, for every runner, live or replayed. A stream that is not given is left out.
 *
 * <pre>{@code
 * Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(args).as(TouchlineOptions.class));
 * TouchlineGraph.addTo(pipeline);
 * pipeline.run().waitUntilFinish();   // then, for --out of a replay: touchline publish
 * }</pre>
 *
 * <p>The names of the steps that hold state are its ids in checkpoints.
 */
public final class TouchlineGraph {
  private final Stages stages;
  private final Map<StreamName, PCollection<RawRecord>> raw = new EnumMap<>(StreamName.class);
  private final List<PCollection<FrameBlock>> blocks = new ArrayList<>();
  private final Map<StreamName, List<PCollection<EventBatch>>> parsed =
      new EnumMap<>(StreamName.class);
  private final Accounts accounts = new Accounts();

  TouchlineGraph(Stages stages) {
    this.stages = stages;
  }

  /**
   * Checks the pipeline's {@link TouchlineOptions} and their files and servers, and adds the graph.
   *
   * @throws IllegalArgumentException with one line on what is wrong with an option or a file
   * @throws IOException if a server or a folder cannot be used
   */
  public static void addTo(Pipeline pipeline) throws IOException {
    TouchlineOptions options = pipeline.getOptions().as(TouchlineOptions.class);
    StoredZone.adopt(options);
    Plan plan = new Plan(options);
    if (Sources.areLive(options)) {
      FlinkCheckpoints.require(options);
    }
    plan.prepare(pipeline);
  }

  Figures connect(
      Pipeline pipeline, RunSettings run, Map<StreamName, List<Input>> inputs, List<Sink> sinks) {
    inputs.forEach(
        (stream, all) -> {
          for (int i = 0; i < all.size(); i++) {
            read(pipeline, run, stream, all.get(i), i == 0 ? "" : "/" + (i + 1));
          }
        });
    List<PCollection<EventBatch>> events =
        parsed.values().stream().flatMap(List::stream).distinct().toList();
    Figures figures =
        new Figures(
                run,
                raw,
                events,
                all(FRAMES, blocks).map(frames -> ofFrames(frames, run.forgotten().now())),
                events(VIEWS).map(this::ofViews),
                events(SEARCHES).map(this::ofSearches),
                events(CALLS).map(this::ofCalls),
                accounts.rejected(),
                accounts.summed(stages.resend().or(Accounts.HEARTBEAT)),
                accounts,
                List.of())
            .withoutForgotten()
            .checkedBy(sinks);
    sinks.forEach(sink -> Pipeline.applyTransform(figures, sink));
    return figures;
  }

  private Figures.OfFrames ofFrames(PCollection<FrameBlock> frames, Forgotten forgotten) {
    CountSteps.Result steps = frames.apply("CountSteps", stages.countSteps());
    accounts.add(steps.rejected(), steps.tallies());
    Measurements.Results measured =
        stages.measurements().hiding(forgotten).applyTo(steps.slices(), accounts);
    return new Figures.OfFrames(steps.frames(), measured.seconds(), measured.tables());
  }

  private Figures.OfViews ofViews(PCollection<EventBatch> views) {
    PCollection<Scores> scores = accounts.add(views.apply("DedupUv", stages.dedupUv().batches()));
    // A live ranking never gives a place up, so it keeps the blocked ones, and has spare ones.
    PCollection<Scores> ranked = Inputs.isLive(views) ? scores : shown(scores, Blocking::topics);
    return new Figures.OfViews(
        scores, ranked.apply("TopNPerCity", stages.topNPerCity().rankings()));
  }

  private Figures.OfSearches ofSearches(PCollection<EventBatch> typed) {
    PCollection<EventBatch> searches =
        stages
            .typingPause()
            .map(pause -> accounts.add(typed.apply("TypingPause", pause)))
            .orElse(typed);
    PCollection<History> all =
        accounts.add(searches.apply("SearchHistory", stages.searchHistory().batches()));
    PCollection<History> histories = shown(all, Blocking::histories);
    if (Inputs.isLive(searches)) {
      PCollection<Scores> scores =
          searches.apply("HotSearches", stages.hotSearches().scoresWithWeeks());
      return new Figures.OfSearches(histories, scores, Optional.empty(), Optional.empty());
    }
    PCollection<Scores> scores = searches.apply("HotSearches", stages.hotSearches().scores());
    HotSearches.Results hot =
        shown(scores, Blocking::hotSearches).apply("TopSearches", stages.hotSearches().ranking());
    PCollection<Scores> week = searches.apply("SearchWeek", stages.hotSearches().week());
    return new Figures.OfSearches(
        histories, scores, Optional.of(hot.top()), Optional.of(shown(week, Blocking::week)));
  }

  private <T> PCollection<T> shown(
      PCollection<T> all, BiFunction<Blocking, PCollection<T>, PCollection<T>> step) {
    return stages.blocking().map(list -> step.apply(list, all)).orElse(all);
  }

  private Figures.OfCalls ofCalls(PCollection<EventBatch> calls) {
    SnapshotCounts.Results counts =
        calls.apply("SnapshotCounts", stages.snapshotCounts().batches());
    accounts.add(counts.rejected(), counts.tallies());
    return new Figures.OfCalls(counts.rows(), counts.everyDayRows(), counts.totals());
  }

  /** The events of one kind: those of its own sources, and those among the mixed ones. */
  private Optional<PCollection<EventBatch>> events(StreamName kind) {
    return all(
        kind,
        Stream.of(kind, APP_EVENTS)
            .flatMap(stream -> parsed.getOrDefault(stream, List.of()).stream())
            .toList());
  }

  private static <T> Optional<PCollection<T>> all(StreamName kind, List<PCollection<T>> parts) {
    return parts.size() < 2
        ? parts.stream().findFirst()
        : Optional.of(
            PCollectionList.of(parts).apply("All/" + kind.label(), Flatten.pCollections()));
  }

  /** Takes a season's recordings as the input of the streams that its job works out. */
  void read(Pipeline pipeline, ReadRecordings season, RunMonitor monitor) {
    Set<StreamName> streams = new TreeSet<>(season.scope().streams());
    if (streams.remove(FRAMES)) {
      blocks.add(season.frames(pipeline, monitor));
    }
    if (!streams.isEmpty()) {
      PCollection<EventBatch> events = season.events(pipeline, monitor);
      streams.forEach(kind -> parsed.put(kind, List.of(events)));
    }
  }

  /** Reads and parses an input. The steps of a stream's first have no suffix. */
  private void read(
      Pipeline pipeline, RunSettings run, StreamName stream, Input input, String suffix) {
    String name = stream.label() + suffix;
    PCollection<RawRecord> records = pipeline.apply("Read/" + name, input.source());
    raw.putIfAbsent(stream, records);
    if (stream == FRAMES) {
      ParseFrame parse =
          stages
              .parseFrame()
              .withCsv(input.parsers().csvFrames())
              .withSieve(run.forgotten()::frames);
      blocks.add(accounts.add(records.apply("ParseFrame" + suffix, parse)));
    } else {
      // A replay counts them still, as the stores do: one of the same input must not fall short.
      ParseEvents parse = input.parsers().events(stream);
      parse = run.live() ? parse.withAbsent(run.forgotten()::users) : parse;
      parsed
          .computeIfAbsent(stream, first -> new ArrayList<>())
          .add(accounts.add(records.apply("Parse/" + name, parse)));
    }
  }
}
