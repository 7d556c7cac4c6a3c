package io.touchline.history;

import io.touchline.coding.RecordCoder;
import io.touchline.events.Duplicates;
import io.touchline.events.EventBatch;
import io.touchline.events.Search;
import io.touchline.events.Shard;
import io.touchline.intake.Outcome;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Histories from bounded input. Repeats are found within blocks of days; then the blocks' logs are
 * merged, which drops what no longer counts. So neither step holds all of history.
 *
 * <p>A core holds 16 days of 1/256 of the users at a time, and then the searches that count of
 * 1/4096 of them.
 */
record ReplayHistory(int size) implements Serializable {
  private static final int BLOCK_DAYS = 16;

  /** Few enough that users travel together, and enough for a hundred million of them. */
  private static final int USER_GROUPS = 4096;

  /** The logs of one group's users in one block. */
  record Logs(Map<String, SearchLog> byUser) {}

  Outcome<History> of(PCollection<EventBatch> batches) {
    Outcome<KV<Integer, Logs>> logs =
        SideOutputs.apply(
            "Dedup",
            batches
                .apply("Pack", ParDo.of(new PackSearchesFn(false, BLOCK_DAYS)))
                .apply("ByShard", GroupByKey.create()),
            new DedupFn(),
            KvCoder.of(VarIntCoder.of(), RecordCoder.of(Logs.class)));
    return new Outcome<>(
        logs.values().apply("ByUsers", GroupByKey.create()).apply("Merge", ParDo.of(new MergeFn())),
        logs.rejected(),
        logs.tallies());
  }

  static final class DedupFn extends DoFn<KV<Shard, Iterable<byte[]>>, KV<Integer, Logs>> {

    @ProcessElement
    public void process(
        @Element KV<Shard, Iterable<byte[]>> shard,
        OutputReceiver<KV<Integer, Logs>> logs,
        MultiOutputReceiver out) {
      DistinctSearches searches = new DistinctSearches();
      Tally tally = Tally.empty(StreamName.SEARCHES);
      Duplicates duplicates = new Duplicates(StreamName.SEARCHES);
      Predicate<Search> isNew =
          search -> {
            boolean first = searches.add(search);
            if (!first) {
              duplicates.add(search.timeMillis(), 1);
            }
            return first;
          };
      for (byte[] pack : shard.getValue()) {
        tally = tally.plus(PackSearchesFn.unpack(pack, isNew, out.get(SideOutputs.REJECTED)));
      }
      out.get(SideOutputs.TALLIES)
          .output(new Tally(StreamName.SEARCHES, 0, tally.used(), 0, 0, tally.rejected()));
      duplicates.forEach(out.get(SideOutputs.TALLIES)::output);
      Map<Integer, Map<String, SearchLog>> groups = new HashMap<>();
      searches.logs(
          (user, log) ->
              groups
                  .computeIfAbsent(
                      Shard.numberOf(user.hashCode(), USER_GROUPS), g -> new HashMap<>())
                  .put(user, log));
      groups.forEach((group, byUser) -> logs.output(KV.of(group, new Logs(byUser))));
    }
  }

  final class MergeFn extends DoFn<KV<Integer, Iterable<Logs>>, History> {

    @ProcessElement
    public void process(@Element KV<Integer, Iterable<Logs>> group, OutputReceiver<History> out) {
      Map<String, SearchLog> all = new HashMap<>();
      for (Logs logs : group.getValue()) {
        logs.byUser().forEach((user, log) -> all.merge(user, log, SearchLog::merge));
      }
      all.forEach((user, log) -> out.output(log.history(user, size)));
    }
  }
}
