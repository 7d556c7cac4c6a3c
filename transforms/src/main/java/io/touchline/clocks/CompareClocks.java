package io.touchline.clocks;

import io.touchline.coding.RecordCoder;
import io.touchline.intake.Notice;
import io.touchline.intake.SideOutputs;
import io.touchline.motion.Seconds;
import io.touchline.wiring.Inputs;
import io.touchline.wiring.Outputs;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * Finds the tags whose clock differs from that of the others on their field, so that figures which
 * join several tags can leave them out. Seconds that agree with the server's time pass at once.
 *
 * <pre>{@code
 * seconds.apply(new CompareClocks()).right().apply(new TeamShapes());
 * }</pre>
 *
 * <p>A clock that falls behind after it was right passes for delay. A tag whose every frame is
 * delayed by the same time, or whose only gateway's clock is over 10 s out, passes for a wrong
 * clock. Tags that all share one offset are right.
 *
 * <p>A live run judges by the tags heard so far, and a replay also by those of the next ten
 * minutes, so they can differ if the first tags on a field are mostly wrong. Live, seconds over 10
 * s from the server's time pass a few seconds later, or ten minutes later while their tag is the
 * only one.
 */
public final class CompareClocks extends PTransform<PCollection<Seconds>, CompareClocks.Result> {
  private static final TupleTag<Seconds> RIGHT = new TupleTag<>("right");
  private static final long DAY_SECONDS = 86_400;

  /**
   * The verdicts.
   *
   * @param right the seconds in which their tag's clock was right
   * @param notices about the others, with one subject for each tag and day
   */
  public record Result(PCollection<Seconds> right, PCollection<Notice> notices)
      implements Outputs {}

  /** The day is the server's, in UTC, since a wrong clock may give any. */
  record FieldDay(String field, long epochDay) {}

  @Override
  public Result expand(PCollection<Seconds> seconds) {
    Inputs.requireGlobalWindow(seconds, "CompareClocks");
    PCollection<KV<FieldDay, ClockReport>> reports =
        seconds
            .apply("Timed", Filter.by((Seconds slice) -> !slice.clock().isEmpty()))
            .apply(
                "Report",
                MapElements.into(new TypeDescriptor<KV<FieldDay, ClockReport>>() {})
                    .via(CompareClocks::report))
            .setCoder(
                KvCoder.of(RecordCoder.of(FieldDay.class), RecordCoder.of(ClockReport.class)));
    TupleTagList notices = TupleTagList.of(SideOutputs.NOTICES);
    PCollectionTuple judged =
        Inputs.isLive(seconds)
            ? reports.apply("Hold", ParDo.of(new CompareClocksFn()).withOutputTags(RIGHT, notices))
            : reports
                .apply("Group", GroupByKey.create())
                .apply("Judge", ParDo.of(new JudgeDay()).withOutputTags(RIGHT, notices));
    return new Result(
        PCollectionList.of(seconds.apply("Undoubted", Filter.by(ClockReport::agreesWithServer)))
            .and(judged.get(RIGHT).setCoder(seconds.getCoder()))
            .apply("Right", Flatten.pCollections()),
        judged.get(SideOutputs.NOTICES).setCoder(RecordCoder.of(Notice.class)));
  }

  static void judge(FieldClocks clocks, Seconds slice, DoFn.MultiOutputReceiver out) {
    clocks.judge(slice, out.get(RIGHT)::output, out.get(SideOutputs.NOTICES)::output);
  }

  private static KV<FieldDay, ClockReport> report(Seconds slice) {
    long day = slice.clock().get(0).serverSecond() / DAY_SECONDS;
    return KV.of(new FieldDay(slice.field(), day), ClockReport.of(slice));
  }

  private static final class JudgeDay extends DoFn<KV<FieldDay, Iterable<ClockReport>>, Seconds> {
    @ProcessElement
    public void process(@Element KV<FieldDay, Iterable<ClockReport>> day, MultiOutputReceiver out) {
      FieldClocks clocks = FieldClocks.NONE;
      List<Seconds> doubted = new ArrayList<>();
      for (ClockReport report : day.getValue()) {
        clocks = clocks.with(report);
        if (report.doubted() != null) {
          doubted.add(report.doubted());
        }
      }
      for (Seconds slice : doubted) {
        judge(clocks, slice, out);
      }
    }
  }
}
