package io.touchline.counts;

import io.touchline.coding.RecordCoder;
import io.touchline.events.Admit;
import io.touchline.events.BufferingFn;
import io.touchline.events.Call;
import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.Resend;
import io.touchline.intake.Outcome;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.wiring.Inputs;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/** The steps of {@link SnapshotCounts}: drop repeated ids, sum by counter and day, write rows. */
record CountCalls(
    SnapshotTimes schedule,
    MaxAge maxAge,
    EveryDay everyDay,
    int maxCounters,
    Resend.@Nullable Trigger resend)
    implements Serializable {
  static final Coder<KV<CounterDay, Calls>> SUMS =
      KvCoder.of(RecordCoder.of(CounterDay.class), RecordCoder.of(Calls.class));

  private static final TupleTag<CountRow> ROWS = new TupleTag<>("rows");
  private static final TupleTag<CountRow> EVERY_DAY_ROWS = new TupleTag<>("everyDayRows");
  private static final TupleTag<DayCount> TOTALS = new TupleTag<>("totals");

  SnapshotCounts.Results of(PCollection<EventBatch> all) {
    boolean live = Inputs.isLive(all);
    CounterLimit limit = new CounterLimit(maxCounters, schedule, maxAge, everyDay.counters());
    Outcome<EventBatch> admitted = live ? limit.admit(all) : null;
    PCollection<EventBatch> batches = admitted == null ? all : admitted.values();
    Outcome<KV<CounterDay, Calls>> withoutIds =
        SideOutputs.apply("Sum", batches, new SumCallsFn(live), SUMS);
    Outcome<KV<CounterDay, Calls>> withIds =
        live
            ? new LiveIds(schedule, maxAge).dedup(batches)
            : new ReplayIds(schedule).dedup(batches);
    PCollectionList<KV<CounterDay, Calls>> parts =
        PCollectionList.of(withoutIds.values()).and(withIds.values());
    if (!everyDay.counters().isEmpty()) {
      parts = parts.and(everyDay.open(batches, schedule).setCoder(SUMS));
    }
    PCollection<KV<CounterDay, Calls>> sums = parts.apply("Sums", Flatten.pCollections());
    if (live && resend != null) {
      sums =
          Admit.union(
              "SumsAndRequests", sums, new TotalRequests(schedule, maxAge).of(sums, resend));
    }

    PCollectionTuple days =
        live
            ? sums.apply("Rows", rows(new LiveRowsFn(this)))
            : limit.mergeOrFail(sums).apply("Rows", rows(new RowsFn()));
    PCollection<Tally> tallies = Admit.union("Tallies", withoutIds.tallies(), withIds.tallies());
    return new SnapshotCounts.Results(
        days.get(ROWS).setCoder(RecordCoder.of(CountRow.class)),
        days.get(EVERY_DAY_ROWS).setCoder(RecordCoder.of(CountRow.class)),
        days.get(TOTALS).setCoder(RecordCoder.of(DayCount.class)),
        admitted == null ? withoutIds.rejected() : admitted.rejected(),
        admitted == null ? tallies : Admit.union("AllTallies", tallies, admitted.tallies()));
  }

  private static <T> ParDo.MultiOutput<T, CountRow> rows(DoFn<T, CountRow> step) {
    return ParDo.of(step).withOutputTags(ROWS, TupleTagList.of(EVERY_DAY_ROWS).and(TOTALS));
  }

  /** Where a day's rows go: a day without calls has them only if its counter needs every day. */
  Consumer<CountRow> rowsTo(CounterDay key, Calls calls, DoFn.MultiOutputReceiver out) {
    Consumer<CountRow> rows = calls.isEmpty() ? row -> {} : out.get(ROWS)::output;
    return everyDay.counters().contains(key.counter())
        ? rows.andThen(out.get(EVERY_DAY_ROWS)::output)
        : rows;
  }

  static void emitTotal(CounterDay key, Calls calls, DoFn.MultiOutputReceiver out) {
    if (!calls.isEmpty()) {
      out.get(TOTALS).output(new DayCount(key.counter(), key.date(), calls.total()));
    }
  }

  /**
   * Sums the calls that have no id before the shuffle, so that a busy counter is spread over all
   * workers.
   */
  final class SumCallsFn extends BufferingFn<EventBatch, KV<CounterDay, Calls>> {
    private final CallSums sums = new CallSums(schedule);

    SumCallsFn(boolean live) {
      super(live);
    }

    @Override
    protected boolean add(EventBatch batch, MultiOutputReceiver out) {
      long used = 0;
      for (Call call : batch.calls()) {
        if (call.id() == null) {
          sums.add(call.counter(), call.timeMillis(), call.count());
          used++;
        }
      }
      if (used > 0) {
        out.get(SideOutputs.TALLIES).output(new Tally(StreamName.CALLS, 0, used, 0, 0, 0));
      }
      return sums.isFull();
    }

    @Override
    protected void flush(Consumer<KV<CounterDay, Calls>> out) {
      sums.flush(out);
    }
  }

  final class RowsFn extends DoFn<KV<CounterDay, Calls>, CountRow> {

    @ProcessElement
    public void process(@Element KV<CounterDay, Calls> day, MultiOutputReceiver out) {
      CounterDay key = day.getKey();
      Calls calls = day.getValue();
      calls.rows(key, schedule, 0, schedule.rows(key.day()), rowsTo(key, calls, out));
      emitTotal(key, calls, out);
    }
  }
}
