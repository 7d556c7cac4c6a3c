package io.touchline.steps;

import io.touchline.coding.RecordCoder;
import io.touchline.frames.FrameBlock;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.Tally;
import io.touchline.timeline.KeptDay;
import io.touchline.timeline.LiveTimeline;
import io.touchline.timeline.StoredList;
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
import org.joda.time.Instant;

/**
 * The step of {@link CountSteps} that holds a tag's frames in a live run; apply that transform to
 * use it. Its key is a tag and a club day. Blocks are appended to a bag, and an event-time timer
 * hands those that arrived before the watermark to a {@link LiveTag}, which orders them and counts
 * their steps. A replay has a simpler step under the same name.
 */
public final class StatefulStepDoFn extends DoFn<KV<TagDay, FrameBlock>, Slice> {
  private static final long END_MILLIS = GlobalWindow.INSTANCE.maxTimestamp().getMillis();

  /** A tag's timer fires at most this often, since each firing reads and writes its state. */
  private static final long TICK_MILLIS = 500;

  /** With this many blocks ahead of the watermark, the tag is taken to be in a backlog. */
  private static final int BACKLOG_BLOCKS = 64;

  /**
   * When the tag's timer is set to fire.
   *
   * @param notBeforeMillis the earliest that a new block may set it to. In a backlog this keeps the
   *     whole bag from being read again until a quarter of it is due.
   */
  record Alarm(long atMillis, long notBeforeMillis) {
    static final Alarm UNSET = new Alarm(Long.MAX_VALUE, Long.MIN_VALUE);
  }

  @StateId("blocks")
  final StateSpec<BagState<FrameBlock>> blocksSpec =
      StateSpecs.bag(RecordCoder.of(FrameBlock.class));

  @StateId("memory")
  final StateSpec<ValueState<LiveTag.Memory>> memorySpec =
      StateSpecs.value(RecordCoder.of(LiveTag.Memory.class));

  @StateId("used")
  final StateSpec<BagState<UsedInstants.Run>> usedSpec =
      StateSpecs.bag(RecordCoder.of(UsedInstants.Run.class));

  @StateId("kept")
  final StateSpec<BagState<KeptDay.Chunk>> keptSpec =
      StateSpecs.bag(RecordCoder.of(KeptDay.Chunk.class));

  @StateId("alarm")
  final StateSpec<ValueState<Alarm>> alarmSpec = StateSpecs.value(RecordCoder.of(Alarm.class));

  /** Always empty. It is declared because the checkpoints of release 0.1.0 list it. */
  @StateId("heldBytes")
  final StateSpec<ValueState<Long>> heldBytesSpec = StateSpecs.value(VarLongCoder.of());

  @TimerId("wake")
  final TimerSpec wakeSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  private final StepSettings settings;
  private final boolean catchUp;

  StatefulStepDoFn(StepSettings settings, boolean catchUp) {
    this.settings = settings;
    this.catchUp = catchUp;
  }

  @ProcessElement
  public void hold(
      @Element KV<TagDay, FrameBlock> element,
      @StateId("blocks") BagState<FrameBlock> blocks,
      @StateId("alarm") ValueState<Alarm> alarm,
      @TimerId("wake") Timer wake) {
    blocks.add(element.getValue());
    long due = dueMillis(element.getValue());
    Alarm current = Objects.requireNonNullElse(alarm.read(), Alarm.UNSET);
    long at = roundUpToTick(Math.max(due, current.notBeforeMillis()));
    if (at < current.atMillis()) {
      alarm.write(new Alarm(at, current.notBeforeMillis()));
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
      @StateId("kept") BagState<KeptDay.Chunk> kept,
      @StateId("alarm") ValueState<Alarm> alarm,
      @TimerId("wake") Timer wake) {
    List<FrameBlock> held = new ArrayList<>();
    blocks.read().forEach(held::add);
    blocks.clear();

    long watermark =
        Math.max(wake.getCurrentRelativeTime().getMillis(), context.timestamp().getMillis());
    LiveTag tag =
        new LiveTag(
            key,
            memory.read(),
            new InBag<>(used),
            new InBag<>(kept),
            settings,
            new StepOutputs(context));
    LiveTimeline timeline = tag.timeline();
    held.sort(Comparator.comparingLong(block -> block.bounds().firstArrivalMillis()));
    int arrived = 0;
    while (arrived < held.size() && held.get(arrived).bounds().firstArrivalMillis() < watermark) {
      arrived++;
    }
    timeline.addAll(held.subList(0, arrived));
    timeline.advance(watermark);
    Tally tally = timeline.tally();
    if (!tally.equals(Tally.empty(tally.stream()))) {
      context.output(SideOutputs.TALLIES, tally);
    }

    List<FrameBlock> future = held.subList(arrived, held.size());
    if (future.isEmpty() && timeline.isExpired()) {
      memory.clear();
      used.clear();
      kept.clear();
      alarm.clear();
      return;
    }
    future.forEach(blocks::add);

    long due =
        Math.min(
            timeline.nextDueMillis(), future.isEmpty() ? END_MILLIS : dueMillis(future.get(0)));
    long notBefore =
        future.size() < BACKLOG_BLOCKS ? watermark + 1 : dueMillis(future.get(future.size() / 4));
    if (catchUp) {
      long sleep =
          BacklogSleep.sleepMillis(
              context.fireTimestamp().getMillis(), watermark, System.currentTimeMillis());
      notBefore = Math.max(notBefore, watermark + sleep);
    }
    Alarm next = new Alarm(roundUpToTick(Math.max(due, notBefore)), notBefore);
    memory.write(tag.memory());
    alarm.write(next);
    wake.set(Instant.ofEpochMilli(next.atMillis()));
  }

  /** When the reorder window of a block's first frame is over. */
  private long dueMillis(FrameBlock block) {
    return block.bounds().firstArrivalMillis() + settings.reorderMillis() + 1;
  }

  private static long roundUpToTick(long millis) {
    return Math.min(END_MILLIS, -Math.floorDiv(-millis, TICK_MILLIS) * TICK_MILLIS);
  }

  private record InBag<T>(BagState<T> bag) implements StoredList<T> {
    @Override
    public void add(T value) {
      bag.add(value);
    }

    @Override
    public Iterable<T> read() {
      return bag.read();
    }

    @Override
    public void clear() {
      bag.clear();
    }
  }
}
