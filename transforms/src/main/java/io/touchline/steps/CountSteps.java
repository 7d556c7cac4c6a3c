package io.touchline.steps;

import static io.touchline.intake.SideOutputs.REJECTED;
import static io.touchline.intake.SideOutputs.TALLIES;
import static io.touchline.steps.StepOutputs.FRAMES;
import static io.touchline.steps.StepOutputs.SLICES;

import io.touchline.club.Pitches;
import io.touchline.coding.RecordCoder;
import io.touchline.frames.FrameBlock;
import io.touchline.intake.Rejected;
import io.touchline.intake.Tally;
import io.touchline.library.LibraryTransform;
import io.touchline.wiring.Inputs;
import io.touchline.wiring.Outputs;
import java.time.Duration;
import java.util.Map;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTagList;

/**
 * Puts each tag's frames in order, drops duplicates and wrong clocks, cuts sessions and counts
 * steps.
 *
 * <p>Blocks go in, in any order; {@link Slice}s of whole seconds come out. A replay gives final
 * slices only. A live run gives the same seconds as they are completed. A frame that arrives more
 * than the reorder window after one that follows it is late, and has its tag's day given again: see
 * {@link Rework}.
 *
 * <pre>{@code
 * PCollection<Slice> slices =
 *     blocks.apply(CountSteps.create().withSessionGap(Duration.ofMinutes(20))).slices();
 * }</pre>
 */
public final class CountSteps extends LibraryTransform<FrameBlock, CountSteps.Result> {

  /** With a shorter gap, the margin of a session's last slice could hold frames of the next. */
  private static final Duration LEAST_SESSION_GAP = Duration.ofSeconds(5);

  private static final Duration LONGEST_REORDER_WINDOW = Duration.ofHours(1);

  private final StepDetector detector;
  private final Duration sessionGap;
  private final Duration reorderWindow;
  private final boolean everyFrame;
  private final boolean catchUp;
  private final Pitches pitches;

  private CountSteps(
      StepDetector detector,
      Duration sessionGap,
      Duration reorderWindow,
      boolean everyFrame,
      boolean catchUp,
      Pitches pitches) {
    if (sessionGap.compareTo(LEAST_SESSION_GAP) < 0) {
      throw new IllegalArgumentException("The session gap must be 5s or more");
    } else if (reorderWindow.isNegative() || reorderWindow.compareTo(LONGEST_REORDER_WINDOW) > 0) {
      throw new IllegalArgumentException("The reorder window must be between 0s and 1h");
    }
    this.detector = detector;
    this.sessionGap = sessionGap;
    this.reorderWindow = reorderWindow;
    this.everyFrame = everyFrame;
    this.catchUp = catchUp;
    this.pitches = pitches;
  }

  /** With the swing detector, a session gap of 30 minutes and a reorder window of one second. */
  public static CountSteps create() {
    return new CountSteps(
        StepDetector.SWING,
        Duration.ofMinutes(30),
        Duration.ofSeconds(1),
        false,
        false,
        Pitches.NONE);
  }

  public CountSteps withDetector(StepDetector other) {
    return new CountSteps(other, sessionGap, reorderWindow, everyFrame, catchUp, pitches);
  }

  /** Ends a session once this long has passed with no active frame. */
  public CountSteps withSessionGap(Duration gap) {
    return new CountSteps(detector, gap, reorderWindow, everyFrame, catchUp, pitches);
  }

  /** Lets live frames wait this long after their arrival for others that belong before them. */
  public CountSteps withReorderWindow(Duration window) {
    return new CountSteps(detector, sessionGap, window, everyFrame, catchUp, pitches);
  }

  /** Gives a latitude and longitude on or near one of these its field, and its metres. */
  public CountSteps withPitches(Pitches known) {
    return new CountSteps(detector, sessionGap, reorderWindow, everyFrame, catchUp, known);
  }

  /** Also fills {@link Result#frames}. */
  public CountSteps withEveryFrame(boolean wanted) {
    return new CountSteps(detector, sessionGap, reorderWindow, wanted, catchUp, pitches);
  }

  /**
   * Makes a live run emit fewer and longer slices while it is behind, which is faster. The input's
   * timestamps must follow the wall clock, against which the lag is measured.
   */
  public CountSteps withCatchUp() {
    return new CountSteps(detector, sessionGap, reorderWindow, everyFrame, true, pitches);
  }

  /** The settings, for using {@link TagSlicer} or {@link LiveTag} without Beam. */
  public StepSettings settings() {
    return new StepSettings(
        detector, sessionGap.toMillis(), reorderWindow.toMillis(), everyFrame, pitches);
  }

  @Override
  protected Map<String, Object> displayed() {
    return Map.of(
        "stepDetector",
        detector,
        "sessionGap",
        sessionGap,
        "reorderWindow",
        reorderWindow,
        "pitches",
        pitches.all().size());
  }

  @Override
  protected Result steps(PCollection<FrameBlock> blocks) {
    DoFn<KV<TagDay, FrameBlock>, Slice> stepFn =
        Inputs.isLive(blocks)
            ? new StatefulStepDoFn(settings(), catchUp)
            : new ReplayStepDoFn(settings());
    PCollectionTuple outputs =
        blocks
            .apply(
                "ByTagDay", WithKeys.of((FrameBlock block) -> new TagDay(block.tag(), block.day())))
            .setCoder(KvCoder.of(RecordCoder.of(TagDay.class), RecordCoder.of(FrameBlock.class)))
            .apply(
                "StatefulStepDoFn",
                ParDo.of(stepFn)
                    .withOutputTags(SLICES, TupleTagList.of(FRAMES).and(REJECTED).and(TALLIES)));
    return new Result(
        outputs.get(SLICES).setCoder(RecordCoder.of(Slice.class)),
        outputs.get(FRAMES).setCoder(RecordCoder.of(SteppedFrames.class)),
        outputs.get(REJECTED).setCoder(RecordCoder.of(Rejected.class)),
        outputs.get(TALLIES).setCoder(RecordCoder.of(Tally.class)));
  }

  /**
   * The slices, and the account of the frames that went in.
   *
   * @param frames empty unless asked for with {@link #withEveryFrame}
   * @param rejected frames that had a wrong clock or were part of a flood
   * @param tallies shares of used, duplicate and rejected frames, to be summed
   */
  public record Result(
      PCollection<Slice> slices,
      PCollection<SteppedFrames> frames,
      PCollection<Rejected> rejected,
      PCollection<Tally> tallies)
      implements Outputs {}
}
