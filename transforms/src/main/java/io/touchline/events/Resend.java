package io.touchline.events;

import io.touchline.intake.Limits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Instant;

/**
 * Lets a live transform send again all that its state holds, for a store or a later step that lacks
 * it. Beam cannot list the keys of a step's state, so this remembers them.
 *
 * <p>In come the keys that hold state, each with the time at which that expires. Out come the keys
 * to send again: all of them whenever the {@link Trigger}'s token changes. Idle, this costs one
 * timer for each shard.
 *
 * <p>State of format 1 has no list of its keys. After an upgrade, scores are sent again from their
 * stream's first event, a counter's days from its first call (both a week back at most), and a
 * history from its user's first search.
 */
public final class Resend<K> extends DoFn<KV<Integer, KV<K, Long>>, K> {
  private static final long CHECK_EVERY_MILLIS = 5000;
  private static final long PRUNE_EVERY_MILLIS = 6 * 3_600_000;

  /** Spreads many keys over the workers, and keeps each pass over them short. */
  private static final int SHARDS = 64;

  /** Says when everything is to be sent again. */
  public interface Trigger extends Serializable {
    /** Any text; it is compared with the one in the state. It is asked for at every element. */
    String token();

    /** Fires whenever either does. */
    default Trigger or(Trigger other) {
      return () -> token() + " " + other.token();
    }

    /** Fires once in each job that is started, whether from a checkpoint or not. */
    static Trigger atEachStart() {
      String start = UUID.randomUUID().toString();
      return () -> start;
    }
  }

  @StateId("expiries")
  final StateSpec<MapState<K, Long>> expiriesSpec;

  @StateId("token")
  final StateSpec<ValueState<String>> tokenSpec = StateSpecs.value(StringUtf8Coder.of());

  /** When expired keys were last dropped, in Unix milliseconds. */
  @StateId("pruned")
  final StateSpec<ValueState<Long>> prunedSpec = StateSpecs.value(VarLongCoder.of());

  @TimerId("check")
  final TimerSpec checkSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  private final Trigger trigger;
  private final boolean whenFirstSeen;

  private Resend(Coder<K> coder, Trigger trigger, boolean whenFirstSeen) {
    this.expiriesSpec = StateSpecs.map(coder, VarLongCoder.of());
    this.trigger = trigger;
    this.whenFirstSeen = whenFirstSeen;
  }

  /**
   * For few keys. Each also comes out when it is first seen, since its state may be older than this
   * step. One worker reads all the input, so pass on a key only when it may be new.
   */
  public static <K> PCollection<K> keys(
      PCollection<KV<K, Long>> held, Coder<K> coder, Trigger trigger) {
    return held.apply("OneKey", WithKeys.of(0))
        .apply("Resend", ParDo.of(new Resend<>(coder, trigger, true)))
        .setCoder(coder);
  }

  /** For any number of keys, where every event makes its key send all that it holds anyway. */
  public static PCollection<String> manyKeys(PCollection<KV<String, Long>> held, Trigger trigger) {
    return held.apply(
            "Shard",
            WithKeys.<Integer, KV<String, Long>>of(
                    one -> Shard.numberOf(one.getKey().hashCode(), SHARDS))
                .withKeyType(TypeDescriptors.integers()))
        .apply("Resend", ParDo.of(new Resend<>(StringUtf8Coder.of(), trigger, false)))
        .setCoder(StringUtf8Coder.of());
  }

  /**
   * Sets an event-time timer to when a trigger is next to be asked, unless the input has ended and
   * the watermark is at the end of time. Returns the present in event time.
   */
  public static long checkLater(Timer timer, Instant time) {
    long now = Math.max(time.getMillis(), timer.getCurrentRelativeTime().getMillis());
    if (now < Limits.END_MILLIS) {
      timer.set(Instant.ofEpochMilli(now + CHECK_EVERY_MILLIS));
    }
    return now;
  }

  @ProcessElement
  public void remember(
      @Element KV<Integer, KV<K, Long>> element,
      @Timestamp Instant arrival,
      @StateId("expiries") MapState<K, Long> expiries,
      @StateId("token") ValueState<String> lastToken,
      @StateId("pruned") ValueState<Long> pruned,
      @TimerId("check") Timer timer,
      OutputReceiver<K> out) {
    if (!trigger.token().equals(lastToken.read())) {
      check(arrival, expiries, lastToken, pruned, timer, out);
    }
    KV<K, Long> held = element.getValue();
    Long known = expiries.get(held.getKey()).read();
    if (known == null && whenFirstSeen) {
      out.output(held.getKey());
    }
    if (known == null || known < held.getValue()) {
      expiries.put(held.getKey(), held.getValue());
    }
  }

  @OnTimer("check")
  public void check(
      @Timestamp Instant time,
      @StateId("expiries") MapState<K, Long> expiries,
      @StateId("token") ValueState<String> lastToken,
      @StateId("pruned") ValueState<Long> pruned,
      @TimerId("check") Timer timer,
      OutputReceiver<K> out) {
    long now = checkLater(timer, time);
    if (now >= Limits.END_MILLIS) {
      return;
    }
    String token = trigger.token();
    boolean fired = !token.equals(lastToken.read());
    if (fired || now >= Objects.requireNonNullElse(pruned.read(), 0L) + PRUNE_EVERY_MILLIS) {
      lastToken.write(token);
      pruned.write(now);
      List<K> expired = new ArrayList<>();
      for (Map.Entry<K, Long> held : expiries.entries().read()) {
        if (held.getValue() <= now) {
          expired.add(held.getKey());
        } else if (fired) {
          out.output(held.getKey());
        }
      }
      expired.forEach(expiries::remove);
    }
  }
}
