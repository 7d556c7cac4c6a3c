package io.touchline.ranking;

import io.touchline.coding.ByteReader;
import io.touchline.coding.ByteWriter;
import io.touchline.coding.RecordCoder;
import io.touchline.events.MaxAge;
import io.touchline.events.Shard;
import io.touchline.time.LocalDays;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Instant;

/**
 * Counts a shard's distinct users as they come, and emits the scores that rose: one element for
 * each city and day in a bundle, since the steps behind read and write state for each. A pack that
 * holds a day and nothing else is a request for all the shard's scores of that day.
 *
 * <p>Shards beyond those of the blocks count {@link SearchWeek}s. They emit a week's scores only
 * once it has been asked for, since the six that end on later days are of no use yet.
 */
final class LiveUsersFn extends DoFn<KV<Shard, byte[]>, Scores> {

  /** Dropping a shard takes a delete for each entry, so shards do not all expire at once. */
  private static final long STAGGER_MILLIS = 3000;

  record Topic(String city, String name) {}

  record Visit(Topic topic, String user) {}

  /** A topic's distinct users in each window of the block. */
  record Users(long[] byWindow) {}

  /** For each user of a topic, a bit for each window of the block that has counted them. */
  @StateId("windows")
  final StateSpec<MapState<Visit, Integer>> windowsSpec =
      StateSpecs.map(RecordCoder.of(Visit.class), VarIntCoder.of());

  @StateId("users")
  final StateSpec<MapState<Topic, Users>> usersSpec =
      StateSpecs.map(RecordCoder.of(Topic.class), RecordCoder.of(Users.class));

  /** In a shard of weeks, a bit for each window of the block that has been asked for. */
  @StateId("asked")
  final StateSpec<ValueState<Integer>> askedSpec = StateSpecs.value(VarIntCoder.of());

  @TimerId("expiry")
  final TimerSpec expirySpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

  private final LocalDays days;
  private final WindowBlocks usual;
  private final MaxAge maxAge;
  private transient Map<TopNPerCity.CityDay, List<Scores>> gathered;
  private transient Instant latest;

  LiveUsersFn(ZoneId zone, WindowBlocks blocks, MaxAge maxAge) {
    this.days = new LocalDays(zone);
    this.usual = blocks;
    this.maxAge = maxAge;
  }

  /** A request to each shard, for a day or, given its negative, for the week that ends on it. */
  static List<KV<Shard, byte[]>> requests(int dayOrWeek, WindowBlocks usual) {
    int day = Math.abs(dayOrWeek);
    WindowBlocks blocks = dayOrWeek < 0 ? SearchWeek.LIVE_BLOCKS : usual;
    int first = dayOrWeek < 0 ? usual.shards() : 0;
    byte[] request = new ByteWriter().unsigned(day).take();
    return IntStream.range(first, first + blocks.shards())
        .mapToObj(shard -> KV.of(new Shard(blocks.firstDay(day, shard), shard), request))
        .toList();
  }

  @StartBundle
  public void start() {
    gathered = new LinkedHashMap<>();
    latest = BoundedWindow.TIMESTAMP_MIN_VALUE;
  }

  @ProcessElement
  public void process(
      @Element KV<Shard, byte[]> pack,
      @StateId("windows") MapState<Visit, Integer> windows,
      @StateId("users") MapState<Topic, Users> users,
      @StateId("asked") ValueState<Integer> askedWeeks,
      @TimerId("expiry") Timer expiry,
      @Timestamp Instant arrival) {
    latest = arrival.isAfter(latest) ? arrival : latest;
    Shard shard = pack.getKey();
    boolean weeks = shard.number() >= usual.shards();
    WindowBlocks blocks = weeks ? SearchWeek.LIVE_BLOCKS : usual;
    int wanted = weeks ? Objects.requireNonNullElse(askedWeeks.read(), 0) : -1;
    Function<Topic, String> city = topic -> weeks ? SearchWeek.CITY : topic.city();
    ScoresBuilder scores = new ScoresBuilder(shard.firstDay());
    ByteReader start = new ByteReader(pack.getValue());
    int asked = (int) start.unsigned() - shard.firstDay();
    if (!start.hasMore()) {
      for (Map.Entry<Topic, Users> held : users.entries().read()) {
        Topic topic = held.getKey();
        scores.add(city.apply(topic), asked, topic.name(), held.getValue().byWindow()[asked]);
      }
      scores.build(this::gather);
      if (weeks) {
        askedWeeks.write(wanted | 1 << asked);
        expireLater(shard, blocks, expiry);
      }
      if (shard.number() == usual.shards()) {
        // A week in which no query has enough users must still take the place of the one before.
        LocalDate day = LocalDate.ofEpochDay((long) shard.firstDay() + asked);
        gather(new Scores(SearchWeek.CITY, day, List.of(), new long[0]));
      }
      return;
    }
    boolean anyNewTopic = false;
    for (var gain : newUsers(pack, blocks, windows).entrySet()) {
      Topic topic = gain.getKey();
      long[] counts = gain.getValue();
      Users before = users.get(topic).read();
      anyNewTopic |= before == null;
      for (int window = 0; window < counts.length; window++) {
        boolean rose = counts[window] > 0;
        counts[window] += before == null ? 0 : before.byWindow()[window];
        if (rose && (wanted >> window & 1) != 0) {
          scores.add(city.apply(topic), window, topic.name(), counts[window]);
        }
      }
      users.put(topic, new Users(counts));
    }
    if (anyNewTopic) {
      expireLater(shard, blocks, expiry);
    }
    scores.build(this::gather);
  }

  private void gather(Scores scores) {
    gathered
        .computeIfAbsent(TopNPerCity.CityDay.of(scores), unused -> new ArrayList<>())
        .add(scores);
  }

  @FinishBundle
  public void finish(FinishBundleContext out) {
    gathered
        .values()
        .forEach(parts -> out.output(Scores.merged(parts), latest, GlobalWindow.INSTANCE));
    gathered.clear();
  }

  private void expireLater(Shard shard, WindowBlocks blocks, Timer expiry) {
    long end = days.startMillis(shard.firstDay() + blocks.blockDays());
    maxAge.expire(expiry, end + shard.number() % usual.shards() * STAGGER_MILLIS);
  }

  /** Records a pack's visits, and returns how many users each topic gained in each window. */
  private static Map<Topic, long[]> newUsers(
      KV<Shard, byte[]> pack, WindowBlocks blocks, MapState<Visit, Integer> windows) {
    Map<Topic, long[]> gains = new HashMap<>();
    for (ByteReader in = new ByteReader(pack.getValue()); in.hasMore(); ) {
      int visited = blocks.windowsOf((int) in.unsigned(), pack.getKey().firstDay());
      Visit visit = new Visit(new Topic(in.text(), in.text()), in.text());
      int known = countedIn(visit, windows);
      if ((visited & ~known) != 0) {
        windows.put(visit, visited | known);
        long[] gain = gains.computeIfAbsent(visit.topic(), t -> new long[blocks.blockDays()]);
        for (int bits = visited & ~known; bits != 0; bits &= bits - 1) {
          gain[Integer.numberOfTrailingZeros(bits)]++;
        }
      }
    }
    return gains;
  }

  /** State of format 1 may hold the user with the accents apart from their letters. */
  private static int countedIn(Visit visit, MapState<Visit, Integer> windows) {
    Integer known = windows.get(visit).read();
    if (known == null && !Normalizer.isNormalized(visit.user(), Normalizer.Form.NFD)) {
      known =
          windows
              .get(
                  new Visit(visit.topic(), Normalizer.normalize(visit.user(), Normalizer.Form.NFD)))
              .read();
    }
    return Objects.requireNonNullElse(known, 0);
  }

  @OnTimer("expiry")
  public void expire(
      @StateId("windows") MapState<Visit, Integer> windows,
      @StateId("users") MapState<Topic, Users> users,
      @StateId("asked") ValueState<Integer> askedWeeks) {
    askedWeeks.clear();
    windows.clear();
    users.clear();
  }
}
