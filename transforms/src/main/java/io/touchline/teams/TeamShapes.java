package io.touchline.teams;

import io.touchline.intake.Inputs;
import io.touchline.measures.Retention;
import io.touchline.motion.Seconds;
import io.touchline.teams.Formation.Stretch;
import java.time.Duration;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Measures each team's centre, length, width and spread in each second.
 *
 * <pre>{@code
 * slices.apply(Kinematics.create().withRoster(roster)).apply(TeamShapes.create());
 * }</pre>
 *
 * <p>A tag to which the roster gives no team is left out. A replay emits each second once. A live
 * run revises it as the team's tags report, and the greatest revision is the replay's value.
 */
public final class TeamShapes extends PTransform<PCollection<Seconds>, PCollection<TeamSeconds>> {
  private static final long serialVersionUID = 1;

  // The seconds under one key, on which no result depends. Live, each trail rewrites them all.
  private static final int LIVE_SECONDS = 20;
  private static final int REPLAY_SECONDS = 300;

  private final Retention retention;

  private TeamShapes(Retention retention) {
    this.retention = retention;
  }

  public static TeamShapes create() {
    return new TeamShapes(Retention.DEFAULT);
  }

  /** How long a live run waits for a late team-mate's frames; two days unless set. */
  public TeamShapes withRetention(Duration duration) {
    return new TeamShapes(new Retention(duration));
  }

  @Override
  public PCollection<TeamSeconds> expand(PCollection<Seconds> seconds) {
    Inputs.requireGlobalWindow(seconds, "TeamShapes");
    boolean live = Inputs.isLive(seconds);
    PCollection<KV<Stretch, Trail>> trails =
        seconds.apply("Split", ParDo.of(new SplitFn(live ? LIVE_SECONDS : REPLAY_SECONDS)));
    return live
        ? trails.apply("Revise", ParDo.of(new TeamShapesFn(retention)))
        : trails.apply("Group", GroupByKey.create()).apply("Measure", ParDo.of(new MeasureFn()));
  }

  private static final class SplitFn extends DoFn<Seconds, KV<Stretch, Trail>> {
    private static final long serialVersionUID = 1;

    private final int stretchSeconds;

    SplitFn(int stretchSeconds) {
      this.stretchSeconds = stretchSeconds;
    }

    @ProcessElement
    public void split(@Element Seconds block, OutputReceiver<KV<Stretch, Trail>> out) {
      Formation.split(block, stretchSeconds).forEach((key, trail) -> out.output(KV.of(key, trail)));
    }
  }

  private static final class MeasureFn extends DoFn<KV<Stretch, Iterable<Trail>>, TeamSeconds> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void measure(
        @Element KV<Stretch, Iterable<Trail>> all, OutputReceiver<TeamSeconds> out) {
      Formation formation = new Formation(all.getKey(), Formation.Saved.none());
      all.getValue().forEach(formation::add);
      out.output(formation.measureChanges());
    }
  }
}
