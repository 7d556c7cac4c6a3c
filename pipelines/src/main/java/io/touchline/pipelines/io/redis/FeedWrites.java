package io.touchline.pipelines.io.redis;

import io.touchline.motion.Seconds;
import io.touchline.pipelines.columns.SecondLayouts;
import io.touchline.pipelines.io.writing.WriteSteps;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.steps.Slice;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.redis.FeedEntry;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.stores.rows.Layout;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.io.redis.RedisConnectionConfiguration;
import org.apache.beam.sdk.io.redis.RedisIO;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Wait;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Writes {@code --redisFeed}: through Beam's RedisIO in a replay whose address it can honour, and
 * otherwise through {@link RedisWriter}.
 *
 * <p>RedisIO fails the job if the server is down, so it starts only when the server has just taken
 * another write. It throws if its transaction is refused, but not if a key refuses the entries in
 * it, as one of another type does. So each key's first entry goes through the driver, which throws.
 */
final class FeedWrites {
  private static final Layout<Seconds> LAYOUT = SecondLayouts.seconds();

  private FeedWrites() {}

  /** Adds the steps. RedisIO waits for {@code written}, another step that writes these seconds. */
  static void add(
      WriteSteps<RedisWriter> steps, PCollection<Seconds> seconds, PCollection<Void> written) {
    ServerAddress address = steps.address();
    ZoneId zone = steps.figures().run().zone();
    if (steps.figures().run().live() || !suitsRedisIo(address)) {
      ForgetWatch forgotten = steps.figures().run().forgotten();
      steps.add(
          "feed",
          seconds,
          (writer, block) -> entries(block, zone, forgotten.now()).forEach(writer::feed));
      return;
    }
    var connection =
        RedisConnectionConfiguration.create(address.host().name(), address.host().port())
            .withTimeout((int) RedisServer.REPLY_TIMEOUT.toMillis());
    steps
        .gate()
        .pass("feed", seconds)
        .apply("feed/wait", Wait.on(written))
        .apply("feed/firstEntries", ParDo.of(new FirstEntriesFn(steps.open(), zone)))
        .apply(
            "feed/RedisIO",
            RedisIO.writeStreams()
                .withConnectionConfiguration(connection)
                .withMaxLen(FeedEntry.KEPT)
                .withApproximateTrim(false));
  }

  /**
   * RedisIO would put a password in the job, check no TLS host name, and use no user or database.
   */
  private static boolean suitsRedisIo(ServerAddress address) {
    return !address.tls()
        && address.user().isEmpty()
        && RedisServer.database(address) == 0
        && address.passwordReference().isEmpty()
        && address.password().isEmpty();
  }

  /** A confirmed block repeats rows that the feed has had, or holds those of late frames. */
  private static List<FeedEntry> entries(Seconds block, ZoneId zone, Forgotten forgotten) {
    return block.status() == Slice.Status.CONFIRMED
        ? List.of()
        : LAYOUT.rows(block, zone).stream()
            .filter(row -> !forgotten.hasRow(row))
            .map(FeedEntry::of)
            .toList();
  }

  /** Writes the first entry of each key itself, and passes the others on. */
  private static final class FirstEntriesFn extends DoFn<Seconds, KV<String, Map<String, String>>> {

    private final WriteSteps.Open<RedisWriter> open;
    private final ZoneId zone;
    private final Set<String> keysWritten = new HashSet<>();

    FirstEntriesFn(WriteSteps.Open<RedisWriter> open, ZoneId zone) {
      this.open = open;
      this.zone = zone;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      for (FeedEntry entry : entries(context.element(), zone, Forgotten.NONE)) {
        if (keysWritten.contains(entry.key())) {
          context.output(KV.of(entry.key(), entry.cells()));
        } else {
          try (RedisWriter writer = open.writer()) {
            writer.feed(entry);
            writer.flush();
          }
          keysWritten.add(entry.key());
        }
      }
    }
  }
}
