package io.touchline.live;

import static java.util.Objects.requireNonNull;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.bson.Document;
import redis.clients.jedis.Jedis;

/**
 * All that a Redis and a MongoDB database hold, read with the plain clients, so that a live run's
 * stores can be compared with a replay's.
 *
 * @param values every key and document, but for what describes the run and not its input
 * @param tallies by store and stream; a live run's if there are any, otherwise a replay's
 */
public record StoreContents(Map<String, String> values, Map<String, Count> tallies) {
  private static final int PATIENCE_MILLIS = 60_000;
  private static final Set<String> ABOUT_THE_RUN =
      Set.of(
          "touchline:meta",
          "touchline:epoch",
          "touchline:forgotten",
          "touchline:tallies",
          "touchline",
          "tallies",
          "withdrawn");

  /** A stream's tally. */
  public record Count(long read, long used, long duplicate, long ignored, long rejected) {
    static Count of(Document tally) {
      return new Count(
          tally.get("read", Number.class).longValue(),
          tally.get("used", Number.class).longValue(),
          tally.get("duplicate", Number.class).longValue(),
          tally.get("ignored", Number.class).longValue(),
          tally.get("rejected", Number.class).longValue());
    }

    /** Whether this is the other but for redeliveries, each read and counted as a duplicate. */
    boolean repeats(Count other) {
      long more = read - other.read;
      return more >= 0
          && equals(
              new Count(read, other.used, other.duplicate + more, other.ignored, other.rejected));
    }
  }

  /** For scripts: LIVE_REDIS LIVE_MONGO REPLAY_REDIS REPLAY_MONGO. Exits with 1 if they differ. */
  public static void main(String[] uris) {
    StoreContents expected = of(uris[2], uris[3]);
    List<String> differences = of(uris[0], uris[1]).differencesFrom(expected);
    differences.stream().limit(20).forEach(System.out::println);
    System.out.println(
        differences.size() + " differences in " + expected.values.size() + " values");
    System.exit(differences.isEmpty() && !expected.values.isEmpty() ? 0 : 1);
  }

  public static StoreContents of(String redisUri, String mongoUri) {
    StoreContents contents = new StoreContents(new TreeMap<>(), talliesOf(redisUri, mongoUri));
    try (Jedis redis = new Jedis(URI.create(redisUri), PATIENCE_MILLIS);
        MongoClient mongo = MongoClients.create(mongoUri)) {
      contents.read(redis);
      contents.read(database(mongo, mongoUri));
    }
    return contents;
  }

  static Map<String, Count> talliesOf(String redisUri, String mongoUri) {
    Map<String, Count> tallies = new TreeMap<>();
    try (Jedis redis = new Jedis(URI.create(redisUri), PATIENCE_MILLIS);
        MongoClient mongo = MongoClients.create(mongoUri)) {
      redis
          .hgetAll("touchline:tallies")
          .forEach((id, json) -> add(tallies, "redis", id, Document.parse(json)));
      for (Document tally : database(mongo, mongoUri).getCollection("tallies").find()) {
        add(tallies, "mongo", tally.getString("_id"), tally);
      }
    }
    return tallies;
  }

  /** A line for each value or tally that is missing, extra or unequal. */
  public List<String> differencesFrom(StoreContents expected) {
    List<String> differences = new ArrayList<>();
    for (String name : names(tallies, expected.tallies)) {
      Count count = tallies.get(name);
      Count wanted = expected.tallies.get(name);
      if (count == null || wanted == null || !count.repeats(wanted)) {
        differences.add("%s%n  is  %s%n  not %s".formatted(name, count, wanted));
      }
    }
    for (String name : names(values, expected.values)) {
      if (!Objects.equals(values.get(name), expected.values.get(name))) {
        differences.add(
            "%s%n  is  %s%n  not %s".formatted(name, values.get(name), expected.values.get(name)));
      }
    }
    return differences;
  }

  private void read(Jedis redis) {
    for (String key : redis.keys("*")) {
      if (!ABOUT_THE_RUN.contains(key) && !key.startsWith("touchline:feed:")) {
        Object value =
            switch (redis.type(key)) {
              case "hash" -> new TreeMap<>(redis.hgetAll(key));
              case "set" -> new TreeSet<>(redis.smembers(key));
              case "zset" -> redis.zrangeWithScores(key, 0, -1);
              default -> redis.get(key);
            };
        values.put("redis " + key, value + (redis.ttl(key) > 0 ? " (expires)" : ""));
      }
    }
  }

  private void read(MongoDatabase mongo) {
    Instant lately = Instant.now().minus(Duration.ofDays(2));
    for (String collection : mongo.listCollectionNames()) {
      for (Document document : mongo.getCollection(collection).find()) {
        if (collection.equals("rejected")) {
          // The rest says where the record came from and when.
          document.keySet().retainAll(Set.of("_id", "stream", "kind", "payload"));
        } else if (document.containsKey("queryTime")
            && document.getDate("queryTime").toInstant().isAfter(lately)) {
          continue; // A live run also mirrors the days on which it runs.
        }
        if (!ABOUT_THE_RUN.contains(collection)) {
          values.put(
              "mongo " + collection + " " + document.get("_id"),
              new TreeMap<>(document).toString());
        }
      }
    }
  }

  private static MongoDatabase database(MongoClient mongo, String uri) {
    return mongo.getDatabase(requireNonNull(new ConnectionString(uri).getDatabase()));
  }

  private static void add(Map<String, Count> tallies, String store, String id, Document tally) {
    tallies.merge(
        store + " tally " + tally.getString("stream"),
        Count.of(tally),
        (held, next) -> id.startsWith("live:") ? next : held);
  }

  private static Set<String> names(Map<String, ?> some, Map<String, ?> others) {
    Set<String> names = new TreeSet<>(some.keySet());
    names.addAll(others.keySet());
    return names;
  }
}
