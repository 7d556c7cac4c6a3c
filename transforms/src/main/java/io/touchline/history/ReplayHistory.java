package io.touchline.history;

import io.touchline.coding.RecordCoder;
import io.touchline.events.EventBatch;
import io.touchline.intake.Outcome;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.shards.Accounts;
import io.touchline.shards.Shard;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Histories from bounded input. Repeats are found within blocks of days; then each user's logs are
 * merged one at a time, so neither step holds all of history.
 */
final class ReplayHistory {
  private static final int BLOCK_DAYS = 16;

  private ReplayHistory() {}

  static Outcome<History> of(PCollection<EventBatch> batches, int size) {
    Outcome<KV<String, SearchLog>> logs =
        Accounts.apply(
            "Dedup",
            batches
                .apply("Pack", ParDo.of(new PackSearchesFn(false, BLOCK_DAYS)))
                .apply("ByShard", GroupByKey.create()),
            new DedupFn(),
            KvCoder.of(StringUtf8Coder.of(), RecordCoder.of(SearchLog.class)));
    return new Outcome<>(
        logs.values()
            .apply("ByUser", GroupByKey.create())
            .apply("Merge", ParDo.of(new MergeFn(size))),
        logs.rejected(),
        logs.tallies());
  }

  static final class DedupFn extends DoFn<KV<Shard, Iterable<byte[]>>, KV<String, SearchLog>> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(
        @Element KV<Shard, Iterable<byte[]>> shard,
        OutputReceiver<KV<String, SearchLog>> logs,
        MultiOutputReceiver out) {
      Searches searches = new Searches();
      Tally tally = Tally.empty(StreamName.SEARCHES);
      for (byte[] pack : shard.getValue()) {
        tally = tally.plus(PackSearchesFn.unpack(pack, searches::add, out.get(Accounts.REJECTED)));
      }
      searches.logs(logs::output);
      out.get(Accounts.TALLIES).output(tally);
    }
  }

  static final class MergeFn extends DoFn<KV<String, Iterable<SearchLog>>, History> {
    private static final long serialVersionUID = 1;

    private final int size;

    MergeFn(int size) {
      this.size = size;
    }

    @ProcessElement
    public void process(
        @Element KV<String, Iterable<SearchLog>> logs, OutputReceiver<History> out) {
      SearchLog all = SearchLog.EMPTY;
      for (SearchLog log : logs.getValue()) {
        all = all.merge(log);
      }
      out.output(all.history(logs.getKey(), size));
    }
  }
}
