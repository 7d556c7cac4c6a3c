package io.touchline.typing;

import io.touchline.coding.RecordCoder;
import io.touchline.events.EventBatch;
import io.touchline.events.MaxAge;
import io.touchline.events.Search;
import io.touchline.intake.Limits;
import io.touchline.intake.Notice;
import io.touchline.intake.SideOutputs;
import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.BooleanCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.MapState;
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

/**
 * Keeps each of a user's live searches back for the pause and five seconds more, from its arrival,
 * and then judges it by all that has come. It remembers the searches for as long as a neighbour may
 * still arrive, so the beginning of a query is known for one however late it comes.
 *
 * <p>The reverse cannot be mended, since stored figures only rise: a search that was passed on
 * stays counted if its ending comes later still. That gives a notice. A backfill is judged whole,
 * because the watermark waits for its end.
 */
final class HoldSearchesFn extends DoFn<KV<String, byte[]>, EventBatch> {
  private static final long DELIVERY_MILLIS = 5000;

  /** No pause is longer, so a search's neighbours are in its own span and the two beside it. */
  private static final long SPAN_MILLIS = Typing.LONGEST_PAUSE_MILLIS;

  private static final long PRUNE_EVERY_MILLIS = 3_600_000;

  private static final Notice TOO_LATE =
      new Notice(
          StreamName.SEARCHES,
          "late typing",
          "Some searches were counted before the rest of their typing arrived, which a replay would"
              + " leave out. Have the app send each search at once, or a query's searches together.");

  /** Searches, packed: those that were passed on, and those that were not. */
  record Judged(byte[] counted, byte[] ignored) {}

  /** Some searches that arrived together, packed, and when they are to be judged. */
  record Waiting(long dueMillis, byte[] searches) {}

  @StateId("waiting")
  final StateSpec<BagState<Waiting>> waitingSpec = StateSpecs.bag(RecordCoder.of(Waiting.class));

  /** What the timer of that name is set to. */
  @StateId("due")
  final StateSpec<ValueState<Long>> dueSpec = StateSpecs.value(VarLongCoder.of());

  /** The searches that have been judged, by the number of their span since 1970. */
  @StateId("judged")
  final StateSpec<MapState<Long, Judged>> judgedSpec =
      StateSpecs.map(VarLongCoder.of(), RecordCoder.of(Judged.class));

  /** Set while the expiry timer is. */
  @StateId("open")
  final StateSpec<ValueState<Boolean>> openSpec = StateSpecs.value(BooleanCoder.of());

  @TimerId("judge")
  final TimerSpec judgeSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  @TimerId("expiry")
  final TimerSpec expirySpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  private final Typing typing;
  private final MaxAge maxAge;

  HoldSearchesFn(Typing typing, MaxAge maxAge) {
    this.typing = typing;
    this.maxAge = maxAge;
  }

  @ProcessElement
  public void hold(
      @Element KV<String, byte[]> searches,
      @Timestamp Instant arrival,
      @StateId("waiting") BagState<Waiting> waiting,
      @StateId("due") ValueState<Long> due,
      @TimerId("judge") Timer timer) {
    long now = Math.max(arrival.getMillis(), timer.getCurrentRelativeTime().getMillis());
    long until = Math.min(now, Limits.END_MILLIS) + typing.pauseMillis() + DELIVERY_MILLIS;
    waiting.add(new Waiting(until, searches.getValue()));
    Long set = due.read();
    if (set == null || until < set) {
      due.write(until);
      timer.set(Instant.ofEpochMilli(until));
    }
  }

  @OnTimer("judge")
  public void judge(
      @Timestamp Instant now,
      @StateId("waiting") BagState<Waiting> waiting,
      @StateId("due") ValueState<Long> due,
      @StateId("judged") MapState<Long, Judged> judged,
      @StateId("open") ValueState<Boolean> open,
      @TimerId("judge") Timer timer,
      @TimerId("expiry") Timer expiry,
      OutputReceiver<EventBatch> out,
      MultiOutputReceiver side) {
    List<Search> ripe = new ArrayList<>();
    List<Search> all = new ArrayList<>();
    List<Waiting> rest = new ArrayList<>();
    for (Waiting some : waiting.read()) {
      List<Search> searches = EventBatch.readSearches(some.searches());
      all.addAll(searches);
      if (some.dueMillis() <= now.getMillis()) {
        ripe.addAll(searches);
      } else {
        rest.add(some);
      }
    }
    waiting.clear();
    rest.forEach(waiting::add);
    due.clear();
    rest.stream()
        .map(Waiting::dueMillis)
        .min(Comparator.naturalOrder())
        .ifPresent(
            next -> {
              due.write(next);
              timer.set(Instant.ofEpochMilli(next));
            });

    if (open.read() == null) {
      open.write(true);
      maxAge.expire(expiry, now.getMillis());
    }
    sift(ripe, all, judged, out, side);
  }

  /** Judges the ripe searches by those that have waited with them, and by the earlier ones. */
  private void sift(
      List<Search> ripe,
      List<Search> held,
      MapState<Long, Judged> judged,
      OutputReceiver<EventBatch> out,
      MultiOutputReceiver side) {
    Set<Search> counted = new HashSet<>();
    Set<Search> ignored = new HashSet<>();
    Set<Long> spans = ripe.stream().map(HoldSearchesFn::spanOf).collect(Collectors.toSet());
    spans.stream()
        .flatMap(span -> Stream.of(span - 1, span, span + 1))
        .distinct()
        .flatMap(span -> Stream.ofNullable(judged.get(span).read()))
        .forEach(
            near -> {
              counted.addAll(EventBatch.readSearches(near.counted()));
              ignored.addAll(EventBatch.readSearches(near.ignored()));
            });
    Set<Search> unfinished =
        typing.unfinished(Stream.of(held, counted, ignored).flatMap(Collection::stream).toList());
    if (!Collections.disjoint(unfinished, counted)) {
      side.get(SideOutputs.NOTICES).output(TOO_LATE);
    }
    List<Search> kept = ripe.stream().filter(search -> !unfinished.contains(search)).toList();
    if (!kept.isEmpty()) {
      out.output(EventBatch.of(kept));
    }
    if (kept.size() < ripe.size()) {
      side.get(SideOutputs.TALLIES)
          .output(new Tally(StreamName.SEARCHES, 0, 0, 0, (long) ripe.size() - kept.size(), 0));
    }
    ripe.forEach(search -> (unfinished.contains(search) ? ignored : counted).add(search));
    Function<Long, byte[]> countedIn = bySpan(counted);
    Function<Long, byte[]> ignoredIn = bySpan(ignored);
    spans.forEach(
        span -> judged.put(span, new Judged(countedIn.apply(span), ignoredIn.apply(span))));
  }

  private static Function<Long, byte[]> bySpan(Set<Search> searches) {
    Map<Long, List<Search>> spans =
        searches.stream().collect(Collectors.groupingBy(HoldSearchesFn::spanOf));
    return span -> EventBatch.of(spans.getOrDefault(span, List.of())).packedSearches();
  }

  @OnTimer("expiry")
  public void expire(
      @StateId("judged") MapState<Long, Judged> judged,
      @StateId("open") ValueState<Boolean> open,
      @TimerId("expiry") Timer expiry) {
    long now = expiry.getCurrentRelativeTime().getMillis();
    NavigableSet<Long> spans = new TreeSet<>();
    judged.keys().read().forEach(spans::add);
    for (long span : spans) {
      long needed = (span + 2) * SPAN_MILLIS;
      if (maxAge.expiryMillis(needed) > now) {
        maxAge.expire(expiry, needed + PRUNE_EVERY_MILLIS);
        return;
      }
      judged.remove(span);
    }
    open.clear();
  }

  private static long spanOf(Search search) {
    return search.timeMillis() / SPAN_MILLIS;
  }
}
