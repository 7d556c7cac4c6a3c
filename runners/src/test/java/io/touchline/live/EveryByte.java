package io.touchline.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import io.touchline.stores.folder.LocalStorage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.bson.Document;
import redis.clients.jedis.Jedis;

/** All that a place holds, as text to search: by file, key or document. */
public final class EveryByte {
  private EveryByte() {}

  /** Hidden files too, each with its name, and unpacked if it is gzipped. */
  public static Map<String, String> of(Path folder) throws IOException {
    Map<String, String> all = new TreeMap<>();
    for (String name : new LocalStorage(folder).list("")) {
      byte[] bytes = Files.readAllBytes(folder.resolve(name));
      if (bytes.length > 1 && bytes[0] == 0x1F && bytes[1] == (byte) 0x8B) {
        bytes = new GZIPInputStream(new ByteArrayInputStream(bytes)).readAllBytes();
      }
      all.put(name, name + "\n" + new String(bytes, UTF_8));
    }
    return all;
  }

  public static Map<String, String> of(Servers.Stores stores) {
    Map<String, String> all = new TreeMap<>();
    try (Jedis redis = new Jedis(URI.create(stores.redis()), 60_000);
        MongoClient mongo = MongoClients.create(stores.mongo())) {
      for (String key : redis.keys("*")) {
        Object value =
            switch (redis.type(key)) {
              case "hash" -> new TreeMap<>(redis.hgetAll(key));
              case "set" -> new TreeSet<>(redis.smembers(key));
              case "zset" -> redis.zrangeWithScores(key, 0, -1);
              case "stream" -> redis.xrange(key, "-", "+");
              default -> redis.get(key);
            };
        all.put(key, key + " " + value);
      }
      MongoDatabase database =
          mongo.getDatabase(new ConnectionString(stores.mongo()).getDatabase());
      for (String name : database.listCollectionNames()) {
        for (Document document : database.getCollection(name).find()) {
          all.put(name + " " + document.get("_id"), document.toJson());
        }
      }
    }
    return all;
  }

  /** The names of what has any of the pattern's matches. */
  public static List<String> having(String pattern, Map<String, String> all) {
    Pattern wanted = Pattern.compile(pattern);
    return all.keySet().stream().filter(name -> wanted.matcher(all.get(name)).find()).toList();
  }
}
