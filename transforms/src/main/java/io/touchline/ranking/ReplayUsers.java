package io.touchline.ranking;

import io.touchline.coding.ByteWriter;
import io.touchline.coding.TextDictionary;
import io.touchline.events.BufferingFn;
import io.touchline.events.EventBatch;
import io.touchline.events.Shard;
import io.touchline.events.ViewCursor;
import io.touchline.time.LocalDays;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Counts distinct users in bounded input. Shards go by city and topic, so one shuffle brings all of
 * a topic's users together, and a large city is spread out.
 *
 * <p>A core holds one shard at a time: the distinct users of 1/256 of the (city, topic) pairs, over
 * 32 windows. One topic in one city is not split.
 */
record ReplayUsers(CountUsers users, WindowBlocks blocks) implements Serializable {
  /** As {@link WindowBlocks#replayed} has them. A constant spares each view a division. */
  private static final int BLOCK_DAYS = Integer.SIZE;

  PCollection<Scores> of(PCollection<EventBatch> batches) {
    return batches
        .apply("Pack", ParDo.of(new PackFn()))
        .apply("ByShard", GroupByKey.create())
        .apply("Count", ParDo.of(new CountFn()));
  }

  /** One shard's visits, as {@link DistinctUsers#add(byte[])} reads them. */
  private static final class Pack {
    final ByteWriter bytes = new ByteWriter();
    final int firstDay;
    int topics;

    Pack(int firstDay) {
      this.firstDay = firstDay;
    }
  }

  /** Numbers the topics within each pack, which leaves a third of the bytes to shuffle. */
  final class PackFn extends BufferingFn<EventBatch, KV<Shard, byte[]>> {
    /** Large enough for packs of some kilobytes, and small beside the heap. */
    private static final int MAX_BYTES = 8 << 20;

    private static final int MAX_TOPICS = 200_000;

    // Reading and parsing push the topics out of the processor's cache, so batches are packed some
    // at a time.
    private static final int WAITING_BYTES = 4 << 20;
    private static final int WAITING_BATCHES = 64;

    private final LocalDays days = new LocalDays(users.zone());
    private final Map<Shard, Pack> packs = new HashMap<>();

    // Each topic's pack, and its number there. It has two places in these, since input in the order
    // of time goes to two blocks at once.
    private @Nullable Pack[] packOf = new Pack[64];
    private int[] numberOf = new int[64];

    private int[] shardOf = new int[32];

    private transient TextDictionary topics;
    private long bytes;
    private final List<EventBatch> waiting = new ArrayList<>();
    private long waitingBytes;

    PackFn() {
      super(false);
    }

    @Setup
    public void setup() {
      topics = new TextDictionary();
    }

    @Override
    protected boolean add(EventBatch batch, MultiOutputReceiver sideOutputs) {
      waiting.add(batch);
      waitingBytes +=
          batch.packedViews().length + batch.packedSearches().length + batch.packedCalls().length;
      if (waitingBytes >= WAITING_BYTES || waiting.size() >= WAITING_BATCHES) {
        packWaiting();
      }
      return bytes >= MAX_BYTES || topics.size() >= MAX_TOPICS;
    }

    private void packWaiting() {
      for (EventBatch batch : waiting) {
        for (ViewCursor view = users.visitsIn(batch); view.next(); ) {
          add(view);
        }
      }
      waiting.clear();
      waitingBytes = 0;
    }

    private void add(ViewCursor view) {
      int known = topics.size();
      int topic = view.topicId(topics);
      if (topic == known) {
        addTopic(topic, Shard.numberOf(view.topicHash(), blocks.shards()));
      }
      int shard = shardOf[topic];
      int day = days.dayOf(view.timeMillis());
      int until = day + blocks.windowDays();
      // Shards start their blocks on different days, so no day sends all its views to two.
      int block = Math.floorDiv(day + shard, BLOCK_DAYS);
      for (int first = block * BLOCK_DAYS - shard; first < until; first += BLOCK_DAYS) {
        append(view, 2 * topic + (block++ & 1), first, until);
      }
    }

    private void addTopic(int topic, int shard) {
      if (topic == shardOf.length) {
        shardOf = Arrays.copyOf(shardOf, 2 * topic);
        packOf = Arrays.copyOf(packOf, 4 * topic);
        numberOf = Arrays.copyOf(numberOf, 4 * topic);
      }
      shardOf[topic] = shard;
    }

    private void append(ViewCursor view, int place, int firstDay, int untilDay) {
      Pack pack = packOf[place];
      boolean named = true;
      if (pack == null || pack.firstDay != firstDay) {
        Shard shard = new Shard(firstDay, shardOf[place / 2]);
        pack = packs.computeIfAbsent(shard, key -> new Pack(key.firstDay()));
        packOf[place] = pack;
        numberOf[place] = pack.topics++;
        named = false;
      }
      bytes -= pack.bytes.size();
      pack.bytes.unsigned(untilDay - firstDay).unsigned(numberOf[place]);
      if (named) {
        view.writeUser(pack.bytes);
      } else {
        view.writeTexts(pack.bytes);
      }
      bytes += pack.bytes.size();
    }

    @Override
    protected void flush(Consumer<KV<Shard, byte[]>> out) {
      packWaiting();
      packs.forEach((shard, pack) -> out.accept(KV.of(shard, pack.bytes.take())));
      packs.clear();
      Arrays.fill(packOf, null);
      topics.clear();
      bytes = 0;
    }
  }

  /** Joins the scores of many shards, each of which has only a few of each city and day. */
  final class CountFn extends BufferingFn<KV<Shard, Iterable<byte[]>>, Scores> {
    private static final int MAX_SCORES = 100_000;

    private transient DistinctUsers counted;
    private transient ScoresBuilder scores;

    CountFn() {
      super(false);
    }

    @Setup
    public void setup() {
      counted = new DistinctUsers(blocks);
      scores = new ScoresBuilder(0);
    }

    @Override
    protected boolean add(KV<Shard, Iterable<byte[]>> shard, MultiOutputReceiver sideOutputs) {
      shard.getValue().forEach(counted::add);
      counted.moveScoresTo(scores, shard.getKey().firstDay());
      return scores.size() >= MAX_SCORES;
    }

    @Override
    protected void flush(Consumer<Scores> out) {
      scores.build(out);
    }
  }
}
