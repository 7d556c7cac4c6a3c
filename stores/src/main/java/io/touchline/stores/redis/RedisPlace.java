package io.touchline.stores.redis;

import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.catalog.StoredJson;
import io.touchline.stores.people.Erasure;
import io.touchline.stores.people.ForgottenList;
import io.touchline.stores.people.Place;
import io.touchline.stores.people.Wearers;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.Column;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.text.Normalizer;
import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.ScanParams;
import redis.clients.jedis.resps.ScanResult;
import redis.clients.jedis.resps.StreamEntry;

/** A person in Redis: a user's history, or a player's live states and entries of the feed. */
public final class RedisPlace implements Place {
  private static final String HISTORY = "keys of their search history";

  /** Deletes a hash's field, or with a third argument sets it, unless it has changed meanwhile. */
  private static final String CHANGE_IF_SAME =
      """
      if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then return end
      if ARGV[3] then redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
      else redis.call('HDEL', KEYS[1], ARGV[1]) end
      """;

  private static final Table WEARER =
      Table.of(
          Tables.SECONDS,
          3,
          Column.text("field"),
          Column.text("tag"),
          Column.time("time"),
          Column.text("player"),
          Column.text("team"));

  private final ServerAddress address;
  private final RedisServer server;
  private final String historyKey;

  /** Histories are looked for under this key, as well as the catalog's and the usual one. */
  public RedisPlace(ServerAddress address, String historyKey) {
    this.address = address;
    this.historyKey = historyKey;
    server = new RedisServer(address);
  }

  @Override
  public String name() {
    return address.server();
  }

  @Override
  public ForgottenList list() {
    return new RedisForgotten(server);
  }

  @Override
  public Optional<ZoneId> zone() {
    return server.read(Catalog::storedZone);
  }

  @Override
  public boolean mayBeLive() {
    return server.read(catalog -> catalog.get("settings:live").isPresent());
  }

  @Override
  public void show(Wearers wearers) {
    server.doNow(() -> forEachSecond((second, removal) -> wearers.add(second)));
  }

  @Override
  public void sweep(Erasure erasure) {
    server.doNow(
        () -> {
          Catalog catalog = server.catalog();
          erasure.sweepCatalog(server, catalog);
          if (erasure.who().hasUsers()) {
            sweepHistory(erasure, catalog);
            return;
          }
          forEachSecond(
              (second, removal) ->
                  erasure.remove(
                      "live states and entries of the feed",
                      erasure.who().hasRow(second) ? 1 : 0,
                      removal));
          server
              .ask(jedis -> jedis.hgetAll(RedisKeys.TALLIES))
              .forEach((name, json) -> sweepTally(erasure, name, json));
        });
  }

  @Override
  public void close() {
    server.close();
  }

  private void sweepHistory(Erasure erasure, Catalog catalog) {
    RedisKeys.Names stored = RedisKeys.Names.in(catalog);
    // The release kept a key as it was typed, with its accents composed or not.
    for (String user :
        new TreeSet<>(
            List.of(erasure.given(), Normalizer.normalize(erasure.given(), Normalizer.Form.NFD)))) {
      Set<String> keys = new LinkedHashSet<>();
      for (String form : List.of(stored.historyKey(), historyKey, RedisKeys.DEFAULT_HISTORY_KEY)) {
        keys.add(
            new RedisKeys(new RedisKeys.Names(stored.topKey(), form, stored.uvDays()))
                .history(user));
      }
      keys.add(RedisKeys.historyState(user));
      for (String key : keys) {
        erasure.remove(
            HISTORY,
            server.ask(jedis -> jedis.exists(key)) ? 1 : 0,
            () -> send(jedis -> jedis.del(key)));
      }
      erasure.remove(
          "entries of the season's index",
          server.ask(jedis -> jedis.sismember(RedisKeys.SEASON_USERS, user)) ? 1 : 0,
          () -> send(jedis -> jedis.srem(RedisKeys.SEASON_USERS, user)));
    }
  }

  private void sweepTally(Erasure erasure, String name, String json) {
    RunTally tally = StoredJson.read(json, RunTally.class);
    RunTally hidden = erasure.who().hideIn(tally);
    erasure.remove(
        Erasure.SETTINGS,
        hidden.equals(tally) ? 0 : 1,
        () -> changeIfSame(RedisKeys.TALLIES, name, json, VersionedJson.tally(hidden)));
  }

  /** Gives each live state and each entry of the feed, with what would remove it. */
  private void forEachSecond(BiConsumer<Row, Runnable> action) {
    for (String field : server.ask(jedis -> jedis.smembers(RedisKeys.FIELDS))) {
      String key = RedisKeys.live(field);
      server
          .ask(jedis -> jedis.hgetAll(key))
          .forEach(
              (tag, json) ->
                  action.accept(
                      VersionedJson.row(WEARER, json), () -> changeIfSame(key, tag, json)));
    }
    for (String key : feeds()) {
      for (StreamEntry entry : server.ask(jedis -> jedis.xrange(key, "-", "+"))) {
        action.accept(
            VersionedJson.row(WEARER, StoredJson.write(entry.getFields())),
            () -> send(jedis -> jedis.xdel(key, entry.getID())));
      }
    }
  }

  /** A feed outlives the index of fields, so only a search of the keys finds them all. */
  private Set<String> feeds() {
    ScanParams feeds = new ScanParams().match(RedisKeys.feed("*")).count(10_000);
    Set<String> keys = new TreeSet<>();
    String cursor = ScanParams.SCAN_POINTER_START;
    do {
      String from = cursor;
      ScanResult<String> some = server.ask(jedis -> jedis.scan(from, feeds));
      keys.addAll(some.getResult());
      cursor = some.getCursor();
    } while (!cursor.equals(ScanParams.SCAN_POINTER_START));
    return keys;
  }

  private void changeIfSame(String key, String... arguments) {
    send(jedis -> jedis.eval(CHANGE_IF_SAME, List.of(key), List.of(arguments)));
  }

  private void send(Function<Jedis, ?> command) {
    var unused = server.ask(command);
  }
}
