package io.touchline.counts;

import io.touchline.coding.ByteReader;
import io.touchline.coding.TextDictionary;
import io.touchline.events.BufferingFn;
import io.touchline.events.Call;
import io.touchline.events.Duplicates;
import io.touchline.events.EventBatch;
import io.touchline.events.PackByShardFn;
import io.touchline.events.Shard;
import io.touchline.intake.Outcome;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Sums a replay's calls that have an id, each counter and id once. Their times may differ, since a
 * message without one takes its arrival, so shards go by id alone. The call is counted at the
 * earliest time, with the greatest count.
 *
 * <p>A core holds 1/1024 of all ids at a time, at about 60 bytes each.
 */
record ReplayIds(SnapshotTimes schedule) implements Serializable {
  private static final int SHARDS = 1024;

  Outcome<KV<CounterDay, Calls>> dedup(PCollection<EventBatch> batches) {
    return SideOutputs.apply(
        "Dedup",
        batches.apply("PackIds", ParDo.of(new PackIdsFn())).apply("ByShard", GroupByKey.create()),
        new DedupFn(),
        CountCalls.SUMS);
  }

  static final class PackIdsFn extends PackByShardFn {

    PackIdsFn() {
      super(false);
    }

    @Override
    protected void pack(EventBatch batch) {
      for (Call call : batch.calls()) {
        String id = call.id();
        if (id != null) {
          append(
              new Shard(0, Shard.numberOf(id.hashCode(), SHARDS)),
              pack ->
                  pack.text(call.counter())
                      .text(id)
                      .unsigned(call.timeMillis())
                      .unsigned(call.count()));
        }
      }
    }
  }

  /** Adds up many shards before it passes sums on, since each has a few calls of every row. */
  final class DedupFn extends BufferingFn<KV<Shard, Iterable<byte[]>>, KV<CounterDay, Calls>> {

    private final CallSums sums = new CallSums(schedule);

    DedupFn() {
      super(false);
    }

    @Override
    protected boolean add(KV<Shard, Iterable<byte[]>> shard, MultiOutputReceiver out) {
      TextDictionary counters = new TextDictionary();
      TextDictionary ids = new TextDictionary();
      long[] times = new long[64];
      long[] counts = new long[64];
      Map<Integer, Long> repeats = new HashMap<>();
      for (byte[] pack : shard.getValue()) {
        for (ByteReader in = new ByteReader(pack); in.hasMore(); ) {
          int known = ids.size();
          int call = in.textId(ids, in.textId(counters, 0));
          if (call == times.length) {
            times = Arrays.copyOf(times, 2 * call);
            counts = Arrays.copyOf(counts, 2 * call);
          }
          if (call < known) {
            repeats.merge(call, 1L, Long::sum);
          }
          times[call] = Math.min(in.unsigned(), call < known ? times[call] : Long.MAX_VALUE);
          counts[call] = Math.max(in.unsigned(), counts[call]);
        }
      }
      String[] names = new String[counters.size()];
      Arrays.setAll(names, counters::text);
      for (int call = 0; call < ids.size(); call++) {
        sums.add(names[ids.scope(call)], times[call], counts[call]);
      }
      out.get(SideOutputs.TALLIES).output(new Tally(StreamName.CALLS, 0, ids.size(), 0, 0, 0));
      Duplicates duplicates = new Duplicates(StreamName.CALLS);
      for (Map.Entry<Integer, Long> repeated : repeats.entrySet()) {
        duplicates.add(times[repeated.getKey()], repeated.getValue());
      }
      duplicates.forEach(out.get(SideOutputs.TALLIES)::output);
      return sums.isFull();
    }

    @Override
    protected void flush(Consumer<KV<CounterDay, Calls>> out) {
      sums.flush(out);
    }
  }
}
