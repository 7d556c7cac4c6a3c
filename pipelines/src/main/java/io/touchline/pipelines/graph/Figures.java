package io.touchline.pipelines.graph;

import io.touchline.counts.CountRow;
import io.touchline.counts.DayCount;
import io.touchline.events.EventBatch;
import io.touchline.history.History;
import io.touchline.intake.Envelope;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import io.touchline.motion.Seconds;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.ranking.CityRanking;
import io.touchline.ranking.HotSearch;
import io.touchline.ranking.Scores;
import io.touchline.steps.SteppedFrames;
import io.touchline.wiring.Outputs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.values.PCollection;

/**
 * All that the graph works out, as each {@link Sink} gets it. A stream that was not given has no
 * figures.
 *
 * @param raw each given stream's first input, before parsing
 * @param events the views, searches and calls that were parsed from it
 * @param accounts each stream's account so far: live, soon after each change; in a replay, once
 * @param shares what the stages add to those accounts
 * @param objections what the sinks have against these figures being written
 */
public record Figures(
    RunSettings run,
    Map<StreamName, PCollection<RawRecord>> raw,
    List<PCollection<EventBatch>> events,
    Optional<OfFrames> frames,
    Optional<OfViews> views,
    Optional<OfSearches> searches,
    Optional<OfCalls> calls,
    PCollection<Rejected> rejected,
    PCollection<Account> accounts,
    Accounts shares,
    List<PCollection<String>> objections)
    implements Outputs {

  /**
   * A replay's, without the histories and rejected records of forgotten users. A live run's writers
   * ask for themselves, since its list grows.
   */
  public Figures withoutForgotten() {
    ForgetWatch forgotten = run.forgotten();
    if (run.live() || !forgotten.now().hasUsers()) {
      return this;
    }
    return new Figures(
        run,
        raw,
        events,
        frames,
        views,
        searches.map(
            all ->
                all.withHistories(
                    all.histories()
                        .apply(
                            "Forget/histories",
                            Filter.by((History one) -> !forgotten.now().hasUser(one.user()))))),
        calls,
        rejected.apply(
            "Forget/rejected",
            Filter.by((Rejected one) -> forgotten.without(Envelope.of(one)).isPresent())),
        accounts,
        shares,
        objections);
  }

  /** With the objections of these sinks. */
  public Figures checkedBy(List<Sink> sinks) {
    List<PCollection<String>> all =
        sinks.stream().flatMap(sink -> sink.objections(this).stream()).toList();
    return new Figures(
        run, raw, events, frames, views, searches, calls, rejected, accounts, shares, all);
  }

  /**
   * What comes of frames.
   *
   * @param stepped each frame with its step count; empty unless the run writes to Kafka
   * @param tables all measures as rows, the seconds among them
   */
  public record OfFrames(
      PCollection<SteppedFrames> stepped, PCollection<Seconds> seconds, List<Rows<?>> tables) {}

  public record OfViews(PCollection<Scores> scores, PCollection<CityRanking> rankings) {}

  /**
   * What comes of searches.
   *
   * @param top only in a replay; live, Redis ranks the scores
   * @param week what suggestions are made from; only in a replay, since live it is among the scores
   */
  public record OfSearches(
      PCollection<History> histories,
      PCollection<Scores> scores,
      Optional<PCollection<HotSearch>> top,
      Optional<PCollection<Scores>> week) {
    OfSearches withHistories(PCollection<History> others) {
      return new OfSearches(others, scores, top, week);
    }
  }

  /**
   * What comes of calls.
   *
   * @param everyDayRows the rows of the counters that are mirrored, also on days without calls
   */
  public record OfCalls(
      PCollection<CountRow> rows,
      PCollection<CountRow> everyDayRows,
      PCollection<DayCount> totals) {}

  /** The tables worked out from frames; none if there are no frames. */
  public List<Rows<?>> measures() {
    return frames.map(OfFrames::tables).orElse(List.of());
  }

  /** One of the {@link #measures}, by the name of its table. */
  public Optional<Rows<?>> measure(String table) {
    return measures().stream().filter(rows -> rows.table().equals(table)).findFirst();
  }
}
