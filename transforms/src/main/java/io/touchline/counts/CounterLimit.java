package io.touchline.counts;

import io.touchline.coding.RecordCoder;
import io.touchline.events.Call;
import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.Past;
import io.touchline.events.Reprint;
import io.touchline.intake.BadRecord;
import io.touchline.intake.Outcome;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.BooleanCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.SetState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Instant;

/**
 * Bounds a day's counters. Each gets hundreds of rows, so a producer that puts an id in the name
 * would fill the stores.
 *
 * @param exempt counters that get rows in any case, which would be zeros if their calls were
 *     refused
 */
record CounterLimit(int most, SnapshotTimes schedule, MaxAge maxAge, List<String> exempt)
    implements Serializable {
  private static final int EXAMPLES = 3;

  /**
   * Adds up a replay's sums, each counter and day once. A day with too many fails the run before it
   * has any row: which of its counters came first would depend on the workers.
   */
  PCollection<KV<CounterDay, Calls>> mergeOrFail(PCollection<KV<CounterDay, Calls>> sums) {
    return sums.apply(
            "WithDay", WithKeys.<Integer, KV<CounterDay, Calls>>of(sum -> sum.getKey().day()))
        .setCoder(KvCoder.of(VarIntCoder.of(), CountCalls.SUMS))
        .apply("ByDay", GroupByKey.create())
        .apply("Limit", ParDo.of(new MergeFn()))
        .setCoder(CountCalls.SUMS);
  }

  /**
   * Passes on the live calls of each day's first counters, and rejects the others. Since this step
   * has a day's calls together, it also drops the {@link CallOverlap}.
   */
  Outcome<EventBatch> admit(PCollection<EventBatch> batches) {
    return SideOutputs.apply(
        "Limit",
        batches
            .apply("ByDay", ParDo.of(new ByDayFn()))
            .setCoder(KvCoder.of(VarIntCoder.of(), RecordCoder.of(EventBatch.class))),
        new AdmitFn(),
        EventBatch.class);
  }

  private String tooMany(int day, Stream<String> examples) {
    return "%s has more than --maxCounters=%d counters, such as %s; keep ids out of a counter's name, or raise the limit"
        .formatted(
            LocalDate.ofEpochDay(day),
            most,
            examples.limit(EXAMPLES).map(BadRecord::quote).collect(Collectors.joining(", ")));
  }

  final class MergeFn
      extends DoFn<KV<Integer, Iterable<KV<CounterDay, Calls>>>, KV<CounterDay, Calls>> {
    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<KV<CounterDay, Calls>>> day,
        OutputReceiver<KV<CounterDay, Calls>> out) {
      Map<CounterDay, Calls> sums = new HashMap<>();
      Set<String> counted = new HashSet<>();
      for (KV<CounterDay, Calls> part : day.getValue()) {
        sums.merge(part.getKey(), part.getValue(), Calls::plus);
        String counter = part.getKey().counter();
        if (!exempt.contains(counter) && counted.add(counter) && counted.size() > most) {
          throw new IllegalStateException(tooMany(day.getKey(), counted.stream()));
        }
      }
      sums.forEach((key, calls) -> out.output(KV.of(key, calls)));
    }
  }

  final class ByDayFn extends DoFn<EventBatch, KV<Integer, EventBatch>> {
    @ProcessElement
    public void process(@Element EventBatch batch, OutputReceiver<KV<Integer, EventBatch>> out) {
      batch.calls().stream()
          .collect(Collectors.groupingBy(call -> schedule.dayOf(call.timeMillis())))
          .forEach((day, calls) -> out.output(KV.of(day, EventBatch.of(calls))));
    }
  }

  final class AdmitFn extends DoFn<KV<Integer, EventBatch>, EventBatch> {
    @StateId("counters")
    final StateSpec<SetState<String>> countersSpec = StateSpecs.set(StringUtf8Coder.of());

    @StateId("size")
    final StateSpec<ValueState<Integer>> sizeSpec = StateSpecs.value(VarIntCoder.of());

    /** The last counter that was let in, as an example of what used up the limit. */
    @StateId("last")
    final StateSpec<ValueState<String>> lastSpec = StateSpecs.value(StringUtf8Coder.of());

    @StateId("overlap")
    final StateSpec<MapState<Call, Integer>> overlapSpec =
        StateSpecs.map(RecordCoder.of(Call.class), VarIntCoder.of());

    @StateId("hasPast")
    final StateSpec<ValueState<Boolean>> hasPastSpec = StateSpecs.value(BooleanCoder.of());

    @TimerId("expiry")
    final TimerSpec expirySpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

    @ProcessElement
    public void process(
        @Element KV<Integer, EventBatch> day,
        @Timestamp Instant arrival,
        @StateId("overlap") MapState<Call, Integer> seen,
        @StateId("hasPast") ValueState<Boolean> hasPast,
        @StateId("counters") SetState<String> counters,
        @StateId("size") ValueState<Integer> size,
        @StateId("last") ValueState<String> last,
        @TimerId("expiry") Timer expiry,
        OutputReceiver<EventBatch> admitted,
        MultiOutputReceiver out) {
      List<Call> calls = day.getValue().calls();
      boolean past = arrival.equals(Past.STAMP);
      boolean pastToCome = !expiry.getCurrentRelativeTime().isAfter(Past.STAMP);
      if (past) {
        hasPast.write(true);
      }
      if (pastToCome || hasPast.read() != null) {
        maxAge.expire(expiry, schedule.endMillis(day.getKey()));
        CallOverlap overlap = new CallOverlap(seen);
        int all = calls.size();
        calls =
            calls.stream()
                .filter(
                    call ->
                        !(past
                            ? overlap.repeatsInPast(call)
                            : overlap.repeatsLive(call, pastToCome)))
                .toList();
        if (calls.size() < all) {
          out.get(SideOutputs.TALLIES)
              .output(new Tally(StreamName.CALLS, 0, 0, all - calls.size(), 0, 0));
        }
      }
      List<Call> taken = new ArrayList<>();
      for (Call call : calls) {
        String counter = call.counter();
        if (!exempt.contains(counter) && !counters.contains(counter).read()) {
          int known = Objects.requireNonNullElse(size.read(), 0);
          if (known >= most) {
            String why =
                tooMany(day.getKey(), Stream.of(Objects.requireNonNull(last.read()), counter));
            out.get(SideOutputs.REJECTED)
                .output(Reprint.rejected(StreamName.CALLS, call, "too many counters: " + why));
            out.get(SideOutputs.TALLIES).output(new Tally(StreamName.CALLS, 0, 0, 0, 0, 1));
            continue;
          }
          counters.add(counter);
          size.write(known + 1);
          last.write(counter);
          maxAge.expire(expiry, schedule.endMillis(day.getKey()));
        }
        taken.add(call);
      }
      if (!taken.isEmpty()) {
        admitted.output(EventBatch.of(taken));
      }
    }

    @OnTimer("expiry")
    public void expire(
        @StateId("overlap") MapState<Call, Integer> seen,
        @StateId("hasPast") ValueState<Boolean> hasPast,
        @StateId("counters") SetState<String> counters,
        @StateId("size") ValueState<Integer> size,
        @StateId("last") ValueState<String> last) {
      seen.clear();
      hasPast.clear();
      counters.clear();
      size.clear();
      last.clear();
    }
  }
}
