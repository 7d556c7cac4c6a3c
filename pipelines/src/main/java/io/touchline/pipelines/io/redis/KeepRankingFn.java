package io.touchline.pipelines.io.redis;

import io.touchline.coding.RecordCoder;
import io.touchline.events.MaxAge;
import io.touchline.intake.Limits;
import io.touchline.pipelines.io.writing.WriteSteps;
import io.touchline.ranking.Scores;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.redis.RedisWatch;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.time.LocalDays;
import java.time.LocalDate;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Holds all scores of one live ranking, and alone creates its key in Redis. The scores that it
 * passes on are written only into a key that is there. A key found missing, or of an earlier
 * {@linkplain RedisWatch epoch}, is written whole, from here and before any later score goes on.
 *
 * <p>This state begins empty when Redis is added to a running site, and is filled by scores that
 * are sent again. They all bear one time, so they are all here once the watermark has passed it.
 */
final class KeepRankingFn extends DoFn<KV<String, Scores>, Scores> {
  private static final long WRITE_DELAY_MILLIS = 200;

  /** How long after a score it is checked that the key has not been evicted. */
  private static final long CHECK_DELAY_MILLIS = 5000;

  private static final long FEWEST_TO_MERGE = 1000;

  /**
   * What is known of the ranking.
   *
   * @param epoch the one in which it was last written whole; null if it is yet to be
   * @param room how many more scores may be appended before the parts are merged
   * @param due whether the timer that checks the key is set
   */
  record Kept(@Nullable String epoch, LocalDate day, String city, long room, boolean due) {}

  @StateId("parts")
  final StateSpec<BagState<Scores>> partsSpec = StateSpecs.bag(RecordCoder.of(Scores.class));

  @StateId("kept")
  final StateSpec<ValueState<Kept>> keptSpec = StateSpecs.value(RecordCoder.of(Kept.class));

  @TimerId("check")
  final TimerSpec checkSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  @TimerId("expiry")
  final TimerSpec expirySpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  private final RankingWrites kind;
  private final ServerAddress address;
  private final WriteSteps.Open<RedisWriter> open;
  private final int least;
  private final MaxAge maxAge;
  private transient @Nullable RedisWriter writer;

  KeepRankingFn(
      RankingWrites kind,
      ServerAddress address,
      WriteSteps.Open<RedisWriter> open,
      int least,
      MaxAge maxAge) {
    this.kind = kind;
    this.address = address;
    this.open = open;
    this.least = least;
    this.maxAge = maxAge;
  }

  @ProcessElement
  public void process(
      @Element KV<String, Scores> element,
      @Timestamp Instant arrival,
      @StateId("parts") BagState<Scores> parts,
      @StateId("kept") ValueState<Kept> state,
      @TimerId("check") Timer check,
      @TimerId("expiry") Timer expiry,
      OutputReceiver<Scores> out) {
    Scores some = element.getValue();
    Kept kept = state.read();
    if (kept == null) {
      kept = new Kept(null, some.day(), some.city(), FEWEST_TO_MERGE, false);
      // In every zone, a day has ended by the end of the next day in UTC.
      maxAge.expire(expiry, (some.day().toEpochDay() + 2) * LocalDays.DAY_MILLIS);
    }
    parts.add(some);
    long room = kept.room() - some.names().size();
    if (room < 0) {
      Scores all = Scores.merged(parts.read());
      parts.clear();
      parts.add(all);
      room = FEWEST_TO_MERGE + all.names().size();
    }
    boolean current = RedisWatch.of(address).epoch().equals(kept.epoch());
    if (current) {
      out.output(some);
    }
    if (!kept.due() || (!current && kept.epoch() != null)) {
      long now = Math.max(arrival.getMillis(), check.getCurrentRelativeTime().getMillis());
      long delay = current ? CHECK_DELAY_MILLIS : WRITE_DELAY_MILLIS;
      check
          .withNoOutputTimestamp()
          .set(Instant.ofEpochMilli(Math.min(now, Limits.END_MILLIS) + delay));
    }
    state.write(new Kept(current ? kept.epoch() : null, kept.day(), kept.city(), room, true));
  }

  @OnTimer("check")
  public void check(
      @StateId("parts") BagState<Scores> parts, @StateId("kept") ValueState<Kept> state) {
    Kept kept = state.read();
    if (kept == null) {
      return;
    }
    if (writer == null) {
      writer = open.writer();
    }
    String epoch = RedisWatch.of(address).epoch();
    if (!epoch.equals(kept.epoch()) || !writer.holds(kind.keyOf(kept.city(), kept.day()))) {
      kind.writeWhole(writer, Scores.merged(parts.read()).only(least));
      writer.flush();
    }
    state.write(new Kept(epoch, kept.day(), kept.city(), kept.room(), false));
  }

  /** The check may be still to come, since it is the watermark that fires both. */
  @OnTimer("expiry")
  public void expire(
      @StateId("parts") BagState<Scores> parts, @StateId("kept") ValueState<Kept> state) {
    Kept kept = state.read();
    if (kept != null && kept.due()) {
      check(parts, state);
    }
    parts.clear();
    state.clear();
  }

  @Teardown
  public void close() {
    if (writer != null) {
      writer.close();
    }
  }
}
