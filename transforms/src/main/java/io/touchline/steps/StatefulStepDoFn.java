package io.touchline.steps;

import io.touchline.coding.RecordCoder;
import io.touchline.frames.FrameBlock;
import io.touchline.intake.Rejected;
import io.touchline.intake.Tally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TupleTag;
import org.joda.time.Instant;

/**
 * The only stage that holds frames. It keeps a tag's blocks in a bag, and on a timer hands them to
 * {@link LiveTag} or, at the end of a replay's input, to {@link TagReplay}.
 */
final class StatefulStepDoFn extends DoFn<KV<TagDay, FrameBlock>, Slice> {
  static final TupleTag<Slice> SLICES = new TupleTag<>("slices");
  static final TupleTag<SteppedFrames> FRAMES = new TupleTag<>("frames");
  static final TupleTag<Rejected> REJECTED = new TupleTag<>("rejected");
  static final TupleTag<Tally> TALLIES = new TupleTag<>("tallies");

  private static final long serialVersionUID = 1;
  private static final long END_MILLIS = GlobalWindow.INSTANCE.maxTimestamp().getMillis();

  /** A tag is woken at most this often, since each waking reads and writes its memory. */
  private static final long TICK_MILLIS = 250;

  /** With this many blocks ahead of the watermark, the tag is in a backlog, and not live. */
  private static final int BACKLOG_BLOCKS = 64;

  /** The objects around a block's bytes. */
  private static final long BLOCK_OVERHEAD_BYTES = 500;

  /**
   * When the tag is next woken.
   *
   * @param notBeforeMillis keeps a backlog's bag from being read again before a good part is due
   */
  record Alarm(long atMillis, long notBeforeMillis) {}

  @StateId("blocks")
  private final StateSpec<BagState<FrameBlock>> blocksSpec =
      StateSpecs.bag(RecordCoder.of(FrameBlock.class));

  @StateId("memory")
  private final StateSpec<ValueState<LiveTag.Memory>> memorySpec =
      StateSpecs.value(RecordCoder.of(LiveTag.Memory.class));

  @StateId("used")
  private final StateSpec<BagState<UsedInstants.Run>> usedSpec =
      StateSpecs.bag(RecordCoder.of(UsedInstants.Run.class));

  @StateId("alarm")
  private final StateSpec<ValueState<Alarm>> alarmSpec =
      StateSpecs.value(RecordCoder.of(Alarm.class));

  @StateId("heldBytes")
  private final StateSpec<ValueState<Long>> heldBytesSpec = StateSpecs.value(VarLongCoder.of());

  @TimerId("wake")
  private final TimerSpec wakeSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  private final StepSettings settings;
  private final boolean live;
  private final boolean catchUp;

  StatefulStepDoFn(StepSettings settings, boolean live, boolean catchUp) {
    this.settings = settings;
    this.live = live;
    this.catchUp = catchUp;
  }

  @ProcessElement
  public void hold(
      @Element KV<TagDay, FrameBlock> element,
      @StateId("blocks") BagState<FrameBlock> blocks,
      @StateId("alarm") ValueState<Alarm> alarm,
      @StateId("heldBytes") ValueState<Long> heldBytes,
      @TimerId("wake") Timer wake) {
    blocks.add(element.getValue());
    if (!live) {
      long bytes = element.getValue().frames().bytes().length + BLOCK_OVERHEAD_BYTES;
      heldBytes.write(
          withinHeap(element.getKey(), bytes + Objects.requireNonNullElse(heldBytes.read(), 0L)));
    }
    long due = live ? dueMillis(element.getValue()) : END_MILLIS;
    Alarm set = Objects.requireNonNullElse(alarm.read(), new Alarm(Long.MAX_VALUE, Stride.NEVER));
    long at = tick(Math.max(due, set.notBeforeMillis()));
    if (at < set.atMillis()) {
      alarm.write(new Alarm(at, set.notBeforeMillis()));
      wake.set(Instant.ofEpochMilli(at));
    }
  }

  @OnTimer("wake")
  public void wake(
      OnTimerContext context,
      @Key TagDay key,
      @StateId("blocks") BagState<FrameBlock> blocks,
      @StateId("memory") ValueState<LiveTag.Memory> memory,
      @StateId("used") BagState<UsedInstants.Run> used,
      @StateId("alarm") ValueState<Alarm> alarm,
      @TimerId("wake") Timer wake) {
    List<FrameBlock> held = new ArrayList<>();
    blocks.read().forEach(held::add);
    blocks.clear();
    if (!live) {
      context.output(TALLIES, TagReplay.run(key, held, settings, new Output(context)));
      alarm.clear();
      return;
    }

    long watermark =
        Math.max(wake.getCurrentRelativeTime().getMillis(), context.timestamp().getMillis());
    LiveTag.Memory before = Objects.requireNonNullElse(memory.read(), LiveTag.Memory.NEW);
    LiveTag tag = new LiveTag(key, before, used::read, settings, new Output(context));
    held.sort(Comparator.comparingLong(block -> block.bounds().firstArrivalMillis()));
    int begun = 0;
    while (begun < held.size() && held.get(begun).bounds().firstArrivalMillis() < watermark) {
      tag.add(held.get(begun++));
    }
    tag.advance(watermark);
    Tally tally = tag.tally();
    if (!tally.equals(Tally.empty(tally.stream()))) {
      context.output(TALLIES, tally);
    }

    List<FrameBlock> ahead = held.subList(begun, held.size());
    if (ahead.isEmpty() && tag.isOver()) {
      memory.clear();
      used.clear();
      alarm.clear();
      return;
    }
    ahead.forEach(blocks::add);
    tag.fullRuns().forEach(used::add);
    long due =
        Math.min(tag.nextDueMillis(), ahead.isEmpty() ? END_MILLIS : dueMillis(ahead.get(0)));
    long notBefore =
        ahead.size() < BACKLOG_BLOCKS ? watermark + 1 : dueMillis(ahead.get(ahead.size() / 4));
    if (catchUp) {
      long sleep =
          CatchUp.sleepMillis(
              context.fireTimestamp().getMillis(), watermark, System.currentTimeMillis());
      notBefore = Math.max(notBefore, watermark + sleep);
    }
    Alarm next = new Alarm(tick(Math.max(due, notBefore)), notBefore);
    memory.write(tag.memory());
    alarm.write(next);
    wake.set(Instant.ofEpochMilli(next.atMillis()));
  }

  /** Names a tag that floods before the heap runs out, since two cores may each hold one. */
  private static long withinHeap(TagDay key, long bytes) {
    if (bytes > Runtime.getRuntime().maxMemory() * 0.35) {
      throw new IllegalStateException(
          "tag %s has more frames on %s than a third of the heap holds; leave it out with --ignoreTags, or give a larger heap, as in JAVA_TOOL_OPTIONS=-Xmx4g"
              .formatted(key.tag(), key.day()));
    }
    return bytes;
  }

  private long dueMillis(FrameBlock block) {
    return block.bounds().firstArrivalMillis() + settings.reorderMillis() + 1;
  }

  private static long tick(long millis) {
    return Math.min(END_MILLIS, -Math.floorDiv(-millis, TICK_MILLIS) * TICK_MILLIS);
  }

  private record Output(DoFn<KV<TagDay, FrameBlock>, Slice>.OnTimerContext context)
      implements StepListener {
    @Override
    public void slice(Slice slice) {
      context.output(slice);
    }

    @Override
    public void frames(SteppedFrames frames) {
      context.output(FRAMES, frames);
    }

    @Override
    public void rejected(Rejected rejected) {
      context.output(REJECTED, rejected);
    }
  }
}
