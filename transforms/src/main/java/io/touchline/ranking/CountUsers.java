package io.touchline.ranking;

import io.touchline.events.Admit;
import io.touchline.events.AppEvent;
import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.PackByShardFn;
import io.touchline.events.Resend;
import io.touchline.events.Search;
import io.touchline.events.Shard;
import io.touchline.events.Texts;
import io.touchline.events.View;
import io.touchline.events.ViewCursor;
import io.touchline.intake.StreamName;
import io.touchline.time.LocalDays;
import io.touchline.wiring.Inputs;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The distinct users of each topic or query, in windows of some days.
 *
 * @param weeks whether a live run's steps also count the {@link SearchWeek}s, in further shards
 */
record CountUsers(
    StreamName stream,
    ZoneId zone,
    int windowDays,
    MaxAge maxAge,
    Resend.@Nullable Trigger resend,
    boolean weeks)
    implements Serializable {

  PCollection<Scores> of(PCollection<EventBatch> batches) {
    return batches.apply("Users", PTransform.compose(this::count));
  }

  private PCollection<Scores> count(PCollection<EventBatch> batches) {
    if (!Inputs.isLive(batches)) {
      return new ReplayUsers(this, WindowBlocks.replayed(windowDays)).of(batches);
    }
    WindowBlocks blocks = WindowBlocks.live(windowDays);
    PCollection<KV<Shard, byte[]>> packs =
        batches.apply("Pack", ParDo.of(new PackVisitsFn(blocks)));
    if (resend != null) {
      PCollection<KV<Integer, Long>> windows = batches.apply("Windows", ParDo.of(new WindowsFn()));
      PCollection<KV<Shard, byte[]>> requests =
          Resend.keys(windows, VarIntCoder.of(), resend)
              .apply(
                  "AskShards",
                  FlatMapElements.into(new TypeDescriptor<KV<Shard, byte[]>>() {})
                      .via(day -> LiveUsersFn.requests(day, blocks)));
      packs = Admit.union("PacksAndRequests", packs, requests);
    }
    return packs.apply("Count", ParDo.of(new LiveUsersFn(zone, blocks, maxAge)));
  }

  /** A batch's views, or its searches as views of their query. */
  ViewCursor visitsIn(EventBatch batch) {
    if (stream == StreamName.VIEWS) {
      return new ViewCursor(batch);
    }
    List<View> views = new ArrayList<>();
    for (Search search : batch.searches()) {
      String query = Texts.normalizeQuery(search.query());
      if (!search.clear() && !query.isEmpty()) {
        views.add(new View(search.timeMillis(), search.userKey(), "", query));
      }
    }
    return new ViewCursor(EventBatch.of(views));
  }

  /** Packs live visits as day, city, topic and user, in shards that go by city and topic. */
  final class PackVisitsFn extends PackByShardFn {

    private final LocalDays days = new LocalDays(zone);
    private final WindowBlocks blocks;

    PackVisitsFn(WindowBlocks blocks) {
      super(true);
      this.blocks = blocks;
    }

    @Override
    protected void pack(EventBatch batch) {
      ViewCursor view = visitsIn(batch);
      while (view.next()) {
        int day = days.dayOf(view.timeMillis());
        pack(view, day, blocks, 0);
        if (weeks) {
          pack(view, day, SearchWeek.LIVE_BLOCKS, blocks.shards());
        }
      }
    }

    private void pack(ViewCursor view, int day, WindowBlocks into, int firstShard) {
      int shard = firstShard + Shard.numberOf(view.topicHash(), into.shards());
      int until = day + into.windowDays();
      for (int first = into.firstDay(day, shard); first < until; first += into.blockDays()) {
        append(new Shard(first, shard), pack -> view.writeTexts(pack.unsigned(day)));
      }
    }
  }

  /**
   * Gives the last day of each window that gets an event, once, and when its scores expire. The
   * days before come too, since they may have state from a release that did not list its days. A
   * week is given as the negative of its last day.
   */
  final class WindowsFn extends DoFn<EventBatch, KV<Integer, Long>> {

    private final LocalDays days = new LocalDays(zone);
    private final Set<Integer> given = new HashSet<>();

    @ProcessElement
    public void process(
        @Element EventBatch batch,
        @Timestamp Instant arrival,
        OutputReceiver<KV<Integer, Long>> out) {
      for (AppEvent event : stream == StreamName.VIEWS ? batch.views() : batch.searches()) {
        int first = days.dayOf(event.timeMillis());
        if (weeks && !given.contains(-first) && first <= SearchWeek.today(days)) {
          given.add(-first);
          out.output(KV.of(-first, maxAge.expiryMillis(days.startMillis(first + 1))));
        }
        if (given.add(first)) {
          for (int day = first - maxAge.daysBack(); day < first + windowDays; day++) {
            long expiry = maxAge.expiryMillis(days.startMillis(day + 1));
            if (expiry > arrival.getMillis()) {
              out.output(KV.of(day, expiry));
            }
          }
        }
      }
    }
  }
}
