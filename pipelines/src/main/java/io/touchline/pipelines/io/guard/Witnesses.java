package io.touchline.pipelines.io.guard;

import io.touchline.coding.RecordCoder;
import io.touchline.events.Call;
import io.touchline.events.EventBatch;
import io.touchline.events.Search;
import io.touchline.events.Texts;
import io.touchline.events.ViewCursor;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.io.replace.Days;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.catalog.StoredJson;
import io.touchline.time.LocalDays;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * One event of each day that replays have written to a store, as a hash. Stored figures do not say
 * what they were made from; but input that lacks a day's witness lacks some of that day.
 *
 * <p>Figures of a live run or of an older release have no witness. They stop a replay if one is
 * higher than its own, or if their windows go on past its own.
 */
@DefaultCoder(RecordCoder.class)
public record Witnesses(List<Witness> all) implements Serializable {
  private static final String ENTRY = "witnesses:";

  /** Of each stream. Every reader of a store fetches its whole catalog. */
  private static final int MOST_KEPT = 400;

  /**
   * The event with the least hash among a replay's of one stream and day.
   *
   * @param day counted from 1970
   * @param scope the hash of its city, query or counter
   */
  public record Witness(StreamName stream, int day, int scope, int hash) implements Serializable {
    String id() {
      return dayId() + " " + hash;
    }

    String dayId() {
      return stream.label() + " " + day;
    }
  }

  private interface Visitor {
    /** The scope is given lazily, since few events need theirs. */
    void visit(StreamName stream, long timeMillis, int hash, IntSupplier scope);
  }

  public static Witnesses in(Catalog catalog) {
    List<Witness> all = new ArrayList<>();
    for (StreamName stream : StreamName.APP_EVENTS.kinds()) {
      for (int[] one :
          StoredJson.read(catalog.get(ENTRY + stream.label()).orElse("[]"), int[][].class)) {
        all.add(new Witness(stream, one[0], one[1], one[2]));
      }
    }
    return new Witnesses(all);
  }

  /** Adds the steps that choose those of a replay's input. They give one element. */
  public static PCollection<Witnesses> of(Figures figures, String step) {
    return events(figures, step)
        .apply(step + "/choose", ParDo.of(new ChooseFn(new LocalDays(figures.run().zone()))))
        .apply(step + "/least", Combine.<Witnesses>globally(Witnesses::least));
  }

  /**
   * The catalog's entry for a stream, once a replay has written it.
   *
   * @param written the days that the replay has written
   * @param corrected whether it has also removed what else the store had of them
   */
  public Catalog after(Witnesses replay, StreamName stream, Days written, boolean corrected) {
    Predicate<Witness> isWritten = one -> written.contains(LocalDate.ofEpochDay(one.day));
    List<int[]> kept =
        Stream.concat(
                replay.of(stream).filter(isWritten),
                of(stream).filter(one -> !corrected || !isWritten.test(one)))
            .distinct()
            .sorted(Comparator.comparingInt((Witness one) -> -one.day).thenComparing(Witness::hash))
            .limit(MOST_KEPT)
            .map(one -> new int[] {one.day, one.scope, one.hash})
            .toList();
    return Catalog.BARE.with(ENTRY + stream.label(), StoredJson.write(kept));
  }

  /** Gives the hash that each event has as a witness. */
  public static void forEachHash(EventBatch batch, Consumer<Integer> action) {
    visit(batch, (stream, time, hash, scope) -> action.accept(hash));
  }

  Stream<Witness> of(StreamName stream) {
    return all.stream().filter(one -> one.stream == stream);
  }

  /**
   * What the input must have, to write a stored figure that is made of so many days: the witnesses
   * of its city, query or counter. If it has none, it was written beside others, and the input must
   * have one of theirs.
   */
  Stream<Finding> neededFor(StreamName stream, String scope, LocalDate last, int days) {
    long lastDay = last.toEpochDay();
    List<Witness> near =
        of(stream).filter(one -> one.day <= lastDay && one.day > lastDay - days).toList();
    List<String> own =
        near.stream().filter(one -> one.scope == scope.hashCode()).map(Witness::id).toList();
    Stream<String> needed =
        own.isEmpty()
            ? near.stream().max(Comparator.comparingInt(Witness::day)).map(Witness::dayId).stream()
            : own.stream();
    return needed.map(id -> new Finding(id, Finding.lacking(stream, last)));
  }

  /** Adds the step that finds these in the input. */
  PCollection<Finding> findIn(Figures figures, String step) {
    LocalDays days = new LocalDays(figures.run().zone());
    Set<Integer> hashes = all.stream().map(Witness::hash).collect(Collectors.toSet());
    int greatest = hashes.stream().reduce(-1, Math::max);
    return events(figures, step)
        .apply(
            step,
            FlatMapElements.into(TypeDescriptor.of(Finding.class))
                .via(
                    batch -> {
                      Set<Finding> found = new HashSet<>();
                      visit(
                          batch,
                          (stream, time, hash, scope) -> {
                            if (hash <= greatest && hashes.contains(hash)) {
                              Witness one =
                                  new Witness(stream, days.dayOf(time), scope.getAsInt(), hash);
                              found.add(Finding.has(one.id()));
                              found.add(Finding.has(one.dayId()));
                            }
                          });
                      return found;
                    }));
  }

  private static PCollection<EventBatch> events(Figures figures, String step) {
    return PCollectionList.of(figures.events()).apply(step + "/events", Flatten.pCollections());
  }

  /** The hashes are stored, so they never change. A call's id is left out: a feed may add one. */
  private static void visit(EventBatch batch, Visitor visitor) {
    ViewCursor view = new ViewCursor(batch);
    IntSupplier city = view::cityHashCode;
    while (view.next()) {
      int hash = 31 * (31 * view.cityHashCode() + view.topicHashCode()) + view.userHashCode();
      visitor.visit(StreamName.VIEWS, view.timeMillis(), mix(view.timeMillis(), hash), city);
    }
    for (Search search : batch.searches()) {
      long time = search.timeMillis();
      IntSupplier query = () -> Texts.normalizeQuery(search.query()).hashCode();
      visitor.visit(StreamName.SEARCHES, time, mix(time, search.userKey().hashCode()), query);
    }
    for (Call call : batch.calls()) {
      int counter = call.counter().hashCode();
      long time = call.timeMillis();
      visitor.visit(StreamName.CALLS, time, mix(time, counter), () -> counter);
    }
  }

  private static int mix(long timeMillis, int hash) {
    long golden = 0x9E3779B97F4A7C15L;
    return (int) (((timeMillis * golden + hash) * golden) >>> 33);
  }

  private static Witnesses least(Iterable<Witnesses> parts) {
    Map<List<?>, Witness> least = new HashMap<>();
    BinaryOperator<Witness> lesser =
        BinaryOperator.minBy(Comparator.comparingInt(Witness::hash).thenComparing(Witness::scope));
    for (Witnesses part : parts) {
      part.all.forEach(one -> least.merge(List.of(one.stream, one.day), one, lesser));
    }
    return new Witnesses(List.copyOf(least.values()));
  }

  /** Passes on each event whose hash is the least of its day so far, which few are. */
  private static final class ChooseFn extends DoFn<EventBatch, Witnesses> {
    private final LocalDays days;
    private transient Map<StreamName, Map<Integer, Witness>> least;

    ChooseFn(LocalDays days) {
      this.days = days;
    }

    @StartBundle
    public void start() {
      least = new EnumMap<>(StreamName.class);
    }

    @ProcessElement
    public void process(@Element EventBatch batch, OutputReceiver<Witnesses> out) {
      List<Witness> lesser = new ArrayList<>();
      visit(
          batch,
          new Visitor() {
            /** That of the last event's day, which is nearly always the next one's too. */
            private @Nullable Witness known;

            @Override
            public void visit(StreamName stream, long timeMillis, int hash, IntSupplier scope) {
              int day = days.dayOf(timeMillis);
              if (known == null || known.day != day || known.stream != stream) {
                known = least.computeIfAbsent(stream, unused -> new HashMap<>()).get(day);
              }
              if (known == null || hash < known.hash) {
                known = new Witness(stream, day, scope.getAsInt(), hash);
                least.computeIfAbsent(stream, unused -> new HashMap<>()).put(day, known);
                lesser.add(known);
              }
            }
          });
      if (!lesser.isEmpty()) {
        out.output(new Witnesses(lesser));
      }
    }
  }
}
