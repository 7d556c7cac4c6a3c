package io.touchline.events;

import io.touchline.coding.RecordCoder;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Outcome;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.wiring.Inputs;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Does for event objects what {@link ParseEvents} does for text: checks them, tallies them as read
 * or as ignored or rejected too, and puts them in batches.
 */
public final class Admit<E extends AppEvent>
    extends PTransform<PCollection<E>, Outcome<EventBatch>> {
  private static final int LIVE_KEYS = 64;

  private final StreamName stream;
  private final MaxAge maxAge;

  public Admit(StreamName stream, MaxAge maxAge) {
    this.stream = stream;
    this.maxAge = maxAge;
  }

  /** Admits events, applies a transform to their batches, and joins what the two account for. */
  public <T> Outcome<T> andThen(
      PCollection<E> events, PTransform<PCollection<EventBatch>, Outcome<T>> transform) {
    Outcome<EventBatch> admitted = events.apply("Admit", this);
    Outcome<T> outcome = admitted.values().apply("Batches", transform);
    return new Outcome<>(
        outcome.values(),
        union("Rejected", admitted.rejected(), outcome.rejected()),
        union("Tallies", admitted.tallies(), outcome.tallies()));
  }

  public static <T> PCollection<T> union(String name, PCollection<T> one, PCollection<T> other) {
    return PCollectionList.of(one).and(other).apply(name, Flatten.pCollections());
  }

  @Override
  public Outcome<EventBatch> expand(PCollection<E> input) {
    // A trigger of the caller's would make a replay's groups fire in parts.
    Window<E> noTrigger = Window.<E>configure().triggering(DefaultTrigger.of());
    PCollection<E> events = input.apply("NoTrigger", noTrigger.discardingFiredPanes());
    if (!Inputs.isLive(events)) {
      return SideOutputs.apply("Gather", events, new GatherFn(), EventBatch.class);
    }
    PCollection<KV<Integer, E>> keyed =
        events
            .apply("Spread", WithKeys.<Integer, E>of(e -> Shard.numberOf(e.hashCode(), LIVE_KEYS)))
            .setCoder(KvCoder.of(VarIntCoder.of(), coder()));
    return SideOutputs.apply("CheckAge", keyed, new CheckAgeFn(), EventBatch.class);
  }

  /** Adds the event to a batch if it passes the checks, and accounts for it if not. */
  private boolean admit(
      AppEvent event, @Nullable AgeRule age, EventObjects batch, DoFn.MultiOutputReceiver out) {
    try {
      if (batch.add(event, age)) {
        return true;
      }
    } catch (BadRecord e) {
      out.get(SideOutputs.REJECTED).output(Reprint.rejected(stream, event, e.reason()));
      out.get(SideOutputs.TALLIES).output(new Tally(stream, 1, 0, 0, 0, 1));
      return false;
    }
    out.get(SideOutputs.TALLIES).output(new Tally(stream, 1, 0, 0, 1, 0));
    return false;
  }

  /** Not the input's own coder, which may be a schema's: checkpoints hold this one. */
  @SuppressWarnings("unchecked") // The stream says what E is.
  private Coder<E> coder() {
    return (Coder<E>)
        switch (stream) {
          case VIEWS -> RecordCoder.of(View.class);
          case SEARCHES -> RecordCoder.of(Search.class);
          default -> RecordCoder.of(Call.class);
        };
  }

  private Tally read(int events) {
    return new Tally(stream, events, 0, 0, 0, 0);
  }

  final class GatherFn extends DoFn<E, EventBatch> {
    private static final int BATCH_SIZE = 4096;

    private transient EventObjects batch;
    private int size;
    private Instant timestamp = BoundedWindow.TIMESTAMP_MIN_VALUE;

    @Setup
    public void setup() {
      batch = new EventObjects();
    }

    @ProcessElement
    public void process(ProcessContext context, MultiOutputReceiver out) {
      timestamp = context.timestamp();
      if (admit(context.element(), null, batch, out)) {
        size++;
      }
      if (size == BATCH_SIZE) {
        context.output(batch.take());
        context.output(SideOutputs.TALLIES, read(size));
        size = 0;
      }
    }

    @FinishBundle
    public void finishBundle(FinishBundleContext out) {
      if (size > 0) {
        out.output(batch.take(), timestamp, GlobalWindow.INSTANCE);
        out.output(SideOutputs.TALLIES, read(size), timestamp, GlobalWindow.INSTANCE);
        size = 0;
      }
    }
  }

  /** Keyed only because a timer is the one way to read the watermark. */
  final class CheckAgeFn extends DoFn<KV<Integer, E>, EventBatch> {

    @TimerId("clock")
    final TimerSpec clockSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

    @ProcessElement
    public void process(
        ProcessContext context, @TimerId("clock") Timer clock, MultiOutputReceiver out) {
      E event = context.element().getValue();
      long watermark = clock.getCurrentRelativeTime().getMillis();
      long arrival = Math.max(context.timestamp().getMillis(), watermark);
      EventObjects batch = new EventObjects();
      if (admit(event, new AgeRule(arrival, maxAge), batch, out)) {
        context.output(batch.take());
        context.output(SideOutputs.TALLIES, read(1));
      }
    }

    @OnTimer("clock")
    public void neverSet() {}
  }
}
