package io.touchline.typing;

import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.PackByShardFn;
import io.touchline.events.Search;
import io.touchline.events.Shard;
import io.touchline.intake.Outcome;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.time.Durations;
import io.touchline.time.LocalDays;
import io.touchline.wiring.Inputs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * For apps that send a search at every key. It passes on the searches in a parser's batches, but
 * for those that {@link Typing} finds unfinished, which it tallies as ignored.
 *
 * <p>A replay gives the same for any order. So does a live run, as long as the searches that end
 * another arrive in the time for which {@link HoldSearchesFn} keeps that one back.
 */
@Internal
public final class TypingPause extends PTransform<PCollection<EventBatch>, Outcome<EventBatch>> {

  private static final int BLOCK_DAYS = 16;
  private static final int SHARDS = 256;

  private final Typing typing;
  private final MaxAge maxAge;

  public TypingPause(Duration pause, Duration maxAge) {
    if (pause.toMillis() > Typing.LONGEST_PAUSE_MILLIS) {
      throw new IllegalArgumentException(
          "--typingPause=" + Durations.print(pause) + " is over a minute; try 4s");
    }
    this.typing = new Typing(pause.toMillis());
    this.maxAge = MaxAge.of(maxAge);
  }

  @Override
  public Outcome<EventBatch> expand(PCollection<EventBatch> batches) {
    if (Inputs.isLive(batches)) {
      PCollection<KV<String, byte[]>> byUser = batches.apply("ByUser", ParDo.of(new ByUserFn()));
      return SideOutputs.apply(
          "Hold", byUser, new HoldSearchesFn(typing, maxAge), EventBatch.class);
    }
    return SideOutputs.apply(
        "Sift",
        batches.apply("Pack", ParDo.of(new PackFn())).apply("ByShard", GroupByKey.create()),
        new SiftFn(),
        EventBatch.class);
  }

  private static Map<String, List<Search>> byUser(List<Search> searches) {
    return searches.stream().collect(Collectors.groupingBy(Search::userKey));
  }

  private static int blockOf(long millis) {
    int day = (int) (millis / LocalDays.DAY_MILLIS);
    return day - day % BLOCK_DAYS;
  }

  static final class ByUserFn extends DoFn<EventBatch, KV<String, byte[]>> {
    @ProcessElement
    public void process(@Element EventBatch batch, OutputReceiver<KV<String, byte[]>> out) {
      byUser(batch.searches())
          .forEach((user, own) -> out.output(KV.of(user, EventBatch.of(own).packedSearches())));
    }
  }

  /** Packs searches by user and block of days. One near a block's edge goes to both sides. */
  final class PackFn extends PackByShardFn {
    PackFn() {
      super(false);
    }

    @Override
    protected void pack(EventBatch batch) {
      for (Search search : batch.searches()) {
        int shard = Shard.numberOf(search.userKey().hashCode(), SHARDS);
        int first = blockOf(search.timeMillis() - typing.pauseMillis());
        int last = blockOf(search.timeMillis() + typing.pauseMillis());
        for (int block = first; block <= last; block += BLOCK_DAYS) {
          append(new Shard(block, shard), pack -> EventBatch.writeSearch(search, pack));
        }
      }
    }
  }

  final class SiftFn extends DoFn<KV<Shard, Iterable<byte[]>>, EventBatch> {
    /** In every zone, a day begins at a quarter of an hour. A season needs each day's tally. */
    private static final long QUARTER_MILLIS = 900_000;

    @ProcessElement
    public void process(
        @Element KV<Shard, Iterable<byte[]>> shard,
        OutputReceiver<EventBatch> out,
        MultiOutputReceiver side) {
      List<Search> all = new ArrayList<>();
      shard.getValue().forEach(pack -> all.addAll(EventBatch.readSearches(pack)));
      List<Search> kept = new ArrayList<>();
      Map<Long, Long> ignored = new HashMap<>();
      for (List<Search> ofUser : byUser(all).values()) {
        Set<Search> unfinished = typing.unfinished(ofUser);
        for (Search search : ofUser) {
          long time = search.timeMillis();
          if (blockOf(time) != shard.getKey().firstDay()) {
            continue;
          }
          if (unfinished.contains(search)) {
            ignored.merge(time - time % QUARTER_MILLIS, 1L, Long::sum);
          } else {
            kept.add(search);
          }
        }
      }
      out.output(EventBatch.of(kept));
      ignored.forEach(
          (time, count) ->
              side.get(SideOutputs.TALLIES)
                  .output(new Tally(StreamName.SEARCHES, 0, 0, 0, count, 0).at(time)));
    }
  }
}
