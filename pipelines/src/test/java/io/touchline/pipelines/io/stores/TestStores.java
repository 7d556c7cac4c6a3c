package io.touchline.pipelines.io.stores;

import static java.util.Objects.requireNonNull;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.mongo.MongoAddress;
import io.touchline.stores.mongo.MongoWriter;
import io.touchline.stores.read.Results;
import io.touchline.stores.redis.RedisKeys;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.stores.servers.ServerResults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.bson.Document;
import redis.clients.jedis.Jedis;

/**
 * An empty Redis and an empty MongoDB database, with plain clients to look into them. Touchline
 * signs in to this Redis as a user who has only single-key commands of Redis 3.2, as behind a
 * proxy.
 */
final class TestStores implements AutoCloseable {
  private static final String PROXY_USER =
      "--user proxy on >pw ~* +ping +eval +get +set +del +exists +expire +hget +hset +hdel +hgetall"
          + " +hvals +sadd +srem +smembers +zadd +zrem +zscore +zrevrange";

  final OwnServer redisServer;
  final Jedis redis;
  final MongoDatabase mongo;
  final String redisUrl;
  final String mongoUrl;
  private final MongoClient client;

  TestStores(Path folder) throws IOException {
    String shared = requireNonNull(System.getenv("MONGO_URL"), "no MONGO_URL; see dev/services");
    String database = "test-" + UUID.randomUUID();
    mongoUrl = shared.substring(0, shared.lastIndexOf('/') + 1) + database;
    client = MongoClients.create(mongoUrl);
    mongo = client.getDatabase(database);
    redisServer = OwnServer.redis(folder, PROXY_USER.split(" "));
    redisUrl = "redis://proxy:pw@127.0.0.1:" + redisServer.port();
    redis = new Jedis("127.0.0.1", redisServer.port());
  }

  RedisWriter redisWriter(Catalog catalog) {
    return new RedisWriter(RedisServer.address(redisUrl), RedisKeys.Names.DEFAULT, catalog);
  }

  MongoWriter mongoWriter(Catalog catalog) {
    return new MongoWriter(MongoAddress.parse(mongoUrl), catalog);
  }

  Results results() {
    return ServerResults.open(redisUrl, mongoUrl);
  }

  MongoCollection<Document> collection(String name) {
    return mongo.getCollection(name);
  }

  List<Document> documents(String collection) {
    return collection(collection).find().sort(new Document("_id", 1)).into(new ArrayList<>());
  }

  /** Each key's type, with its value. */
  Map<String, Map<String, Object>> redisContents() {
    Map<String, Map<String, Object>> contents = new TreeMap<>();
    for (String key : redis.keys("*")) {
      String type = redis.type(key);
      Object value =
          switch (type) {
            case "string" -> redis.get(key);
            case "hash" -> new TreeMap<>(redis.hgetAll(key));
            case "set" -> List.copyOf(new TreeSet<>(redis.smembers(key)));
            case "zset" -> scores(key);
            default -> throw new AssertionError(key + " is a " + type);
          };
      contents.put(key, Map.of(type, value));
    }
    return contents;
  }

  Map<String, List<Document>> mongoContents() {
    Map<String, List<Document>> contents = new TreeMap<>();
    mongo.listCollectionNames().forEach(name -> contents.put(name, documents(name)));
    return contents;
  }

  Map<String, Double> scores(String key) {
    Map<String, Double> scores = new TreeMap<>();
    redis.zrangeWithScores(key, 0, -1).forEach(t -> scores.put(t.getElement(), t.getScore()));
    return scores;
  }

  @Override
  public void close() {
    try (redisServer;
        redis;
        client) {
      mongo.drop();
    }
  }
}
