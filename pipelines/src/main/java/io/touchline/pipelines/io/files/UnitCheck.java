package io.touchline.pipelines.io.files;

import io.touchline.club.Club;
import io.touchline.frames.BlockBuilder;
import io.touchline.frames.CsvFrames;
import io.touchline.frames.FrameBlock;
import io.touchline.frames.ParseFrame;
import io.touchline.intake.OptionNeeded;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.measures.Doubt;
import io.touchline.measures.Quantity;
import io.touchline.measures.Thresholds;
import io.touchline.measures.Totals;
import io.touchline.motion.Second;
import io.touchline.motion.SliceMeter;
import io.touchline.pipelines.options.Parsers;
import io.touchline.steps.CountSteps;
import io.touchline.steps.Slice;
import io.touchline.steps.StepListener;
import io.touchline.steps.StepSettings;
import io.touchline.steps.SteppedFrames;
import io.touchline.steps.TagDay;
import io.touchline.steps.TagSlicer;
import io.touchline.timeline.ReplayTimeline;
import io.touchline.trackers.FrameField;
import io.touchline.trackers.FrameLayout;
import io.touchline.trackers.PositionCheck;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measures the start of a CSV file of frames that states no units, and refuses it if they cannot be
 * the usual ones. In the run, a {@link Doubt} would leave a session's figures empty, but not those
 * of its calm seconds, which show no unit.
 */
final class UnitCheck implements StepListener {
  private static final int CHUNK_BYTES = 1 << 19;

  // Reading ends at either limit, or once a tag has moved for so long and nothing is in doubt.
  private static final int MOST_CHUNKS = 32;
  private static final int MOST_TAGS = 1000;
  private static final int ENOUGH_SECONDS = 180;

  private final StepSettings settings = CountSteps.create().settings();
  private final SliceMeter meter = new SliceMeter(Thresholds.DEFAULT, Club.NONE);
  private final Map<String, Totals> byTag = new HashMap<>();

  private UnitCheck() {}

  /**
   * Returns if the file's units are stated, or could be right.
   *
   * @throws OptionNeeded if they cannot be for most of its tags
   */
  static void check(FileRange whole, Parsers parsers) throws IOException {
    if (!(whole.format() instanceof TrackerFormat format)) {
      return;
    }
    FrameLayout layout = FrameLayout.of(format.tracker().layout(), format.tracker().settings());
    List<Doubt> open = Arrays.stream(Doubt.values()).filter(one -> isOpen(one, layout)).toList();
    PositionCheck positions =
        lacksUnit(FrameField.X, layout)
            ? new PositionCheck(layout, format.tracker().settings())
            : null;
    List<Doubt> found =
        open.isEmpty() ? open : new UnitCheck().find(open, positions, whole, parsers);
    if (positions != null) {
      positions.requireMetres(whole.file().name());
    }
    if (!found.isEmpty()) {
      throw new OptionNeeded(
              found.contains(Doubt.POSITIONS_IN_DEGREES) ? "frameColumns" : "frameUnits",
              found.stream().map(Doubt::refusal).collect(Collectors.joining(" "))
                  + (found.size() > 1
                      ? " Give the option once, with commas between the units."
                      : ""))
          .in(whole.file().name());
    }
  }

  private static boolean isOpen(Doubt doubt, FrameLayout layout) {
    return switch (doubt) {
      case ACCELERATION_UNIT -> lacksUnit(FrameField.AX, layout);
      // A pod with positions may be on the back, which turns little, and its steps do not matter.
      case ROTATION_UNIT, LONE_ROTATION_UNIT ->
          lacksUnit(FrameField.GX, layout)
              && Stream.of(FrameField.X, FrameField.LATITUDE)
                  .noneMatch(layout.columns()::containsKey);
      case POSITIONS_IN_DEGREES, POSITIONS_IN_FRACTIONS, POSITION_UNIT ->
          lacksUnit(FrameField.X, layout);
      case SPEED_UNIT -> lacksUnit(FrameField.SPEED, layout);
      case TOO_FEW_FRAMES_FOR_STEPS, NO_TRACK, CUT_BENDS, ROUNDED_FIXES -> false;
    };
  }

  private static boolean lacksUnit(FrameField field, FrameLayout layout) {
    return layout.columns().containsKey(field) && !layout.units().containsKey(field);
  }

  private List<Doubt> find(
      List<Doubt> open, @Nullable PositionCheck positions, FileRange whole, Parsers parsers)
      throws IOException {
    CsvFrames csv = parsers.csvFrames();
    List<Doubt> found = List.of();
    try (FileBytes bytes = new FileBytes(whole.file(), 0)) {
      Format.Records records = whole.format().read(whole, bytes);
      for (int chunks = 0; chunks < MOST_CHUNKS && byTag.size() < MOST_TAGS; chunks++) {
        RawRecord chunk = records.nextChunk(CHUNK_BYTES);
        if (chunk == null) {
          break;
        }
        BlockBuilder blocks = new BlockBuilder(parsers.times().zone(), Set.of());
        ParseFrame.parse(chunk, csv, 0, blocks, this::rejected);
        measure(blocks.takeAllBlocks());
        found = open.stream().filter(this::holdsForMostTags).toList();
        if (positions != null) {
          positions.add(chunk);
        }
        if (found.isEmpty()
            && (positions == null || positions.liesAsMetres())
            && byTag.values().stream().anyMatch(UnitCheck::hasMovedEnough)) {
          break;
        }
      }
    }
    return found;
  }

  private void measure(List<FrameBlock> blocks) {
    blocks.stream()
        .collect(Collectors.groupingBy(block -> new TagDay(block.tag(), block.day())))
        .forEach(
            (key, own) -> ReplayTimeline.run(key.tag(), own, new TagSlicer(key, settings, this)));
  }

  private boolean holdsForMostTags(Doubt doubt) {
    long doubted =
        byTag.values().stream().filter(UnitCheck::isLongEnough).filter(doubt::holdsFor).count();
    return 2 * doubted > byTag.size();
  }

  private static boolean isLongEnough(Totals totals) {
    return totals.get(Quantity.LAST_FRAME_MILLIS) - totals.get(Quantity.FIRST_FRAME_MILLIS)
        >= Doubt.SURE_SECONDS * 1000;
  }

  private static boolean hasMovedEnough(Totals totals) {
    return Stream.of(
            Quantity.SHAKEN_SECONDS,
            Quantity.FAST_LONE_ROTATION_SECONDS,
            Quantity.MOVED_SECONDS,
            Quantity.SPEED_COMPARED_SECONDS)
        .anyMatch(seconds -> totals.get(seconds) >= ENOUGH_SECONDS);
  }

  @Override
  public void slice(Slice slice) {
    for (Second second : meter.measure(slice).rows()) {
      Totals sum = byTag.putIfAbsent(slice.tag(), second.totals());
      if (sum != null) {
        sum.add(second.totals());
      }
    }
  }

  @Override
  public void frames(SteppedFrames frames) {}

  @Override
  public void rejected(Rejected leftToTheRun) {}
}
