package io.touchline.stores.redis;

import io.touchline.stores.access.Outage;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.access.ServerKind;
import io.touchline.stores.access.StoreServer;
import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.catalog.StoredJson;
import io.touchline.stores.read.RunTally;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPoolConfig;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;

/** Connections to one Redis, made when first needed, and what its errors mean. */
public final class RedisServer extends StoreServer {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
  public static final Duration REPLY_TIMEOUT = Duration.ofSeconds(10);

  /** Replies of a server that is starting, busy or failing over. */
  private static final Pattern TEMPORARY =
      Pattern.compile(
          "^(LOADING|BUSY|MASTERDOWN|TRYAGAIN|CLUSTERDOWN)\\b|\\b(READONLY|NOREPLICAS)\\b");

  private static final Pattern SIGN_IN = Pattern.compile("WRONGPASS|NOAUTH|AUTH|invalid password");

  private final JedisPool pool;

  public RedisServer(ServerAddress address) {
    super(address);
    DefaultJedisClientConfig.Builder client =
        DefaultJedisClientConfig.builder()
            .user(address.user().isEmpty() ? null : address.user())
            .password(address.password().orElse(null))
            .database(database(address))
            .connectionTimeoutMillis((int) CONNECT_TIMEOUT.toMillis())
            .socketTimeoutMillis((int) REPLY_TIMEOUT.toMillis())
            // Proxies close the connection when they get a CLIENT command.
            .clientSetInfoConfig(ClientSetInfoConfig.DISABLED);
    if (address.tls()) {
      SSLParameters checkHostName = new SSLParameters();
      checkHostName.setEndpointIdentificationAlgorithm("HTTPS");
      client
          .ssl(true)
          .sslSocketFactory(address.sslContext().getSocketFactory())
          .sslParameters(checkHostName);
    }
    JedisPoolConfig pooling = new JedisPoolConfig();
    pooling.setJmxEnabled(false);
    HostAndPort host = new HostAndPort(address.host().name(), address.host().port());
    pool = new JedisPool(pooling, host, client.build());
  }

  /** Reads the value of {@code --redis}. */
  public static ServerAddress address(String text) {
    ServerAddress address = ServerAddress.parse("--redis", text, ServerKind.REDIS);
    address.allowOnly("--redis", ServerAddress.CA_FILE);
    if (!address.path().matches("\\d{0,9}")) {
      throw new IllegalArgumentException(
          "--redis must end in a database's number, or in none; write it as "
              + ServerKind.REDIS.form());
    } else if (!address.tls() && address.parameter(ServerAddress.CA_FILE).isPresent()) {
      throw new IllegalArgumentException("--redis has certificates but no TLS; begin it rediss://");
    }
    return address;
  }

  public static int database(ServerAddress address) {
    return address.path().isEmpty() ? 0 : Integer.parseInt(address.path());
  }

  /** Makes sure, before a run starts, that the server can hold the feed. */
  public void checkStreams() throws IOException {
    try {
      var unused = ask(jedis -> jedis.xlen(RedisKeys.feed("")));
    } catch (JedisException e) {
      throw new IOException(
          "--redisFeed needs Redis 5 or later, and %s said: %s"
              .formatted(address.server(), Outage.reason(e)));
    }
  }

  /** Tries once more after a failure, since a pooled connection may have been stale. */
  @Override
  public <T> T read(Function<Catalog, T> question) {
    try {
      return super.read(question);
    } catch (UncheckedIOException e) {
      if (pool.getCreatedCount() == 0) {
        throw e;
      }
      return super.read(question);
    }
  }

  @Override
  public Catalog catalog() {
    return Catalog.stored(address.server(), ask(jedis -> jedis.hgetAll(RedisKeys.CATALOG)));
  }

  @Override
  public List<RunTally> tallies() {
    return ask(jedis -> jedis.hvals(RedisKeys.TALLIES)).stream()
        .map(json -> StoredJson.read(json, RunTally.class))
        .toList();
  }

  @Override
  public void writeCatalog(Catalog catalog) {
    writeCatalog(catalog, new RedisKeys(RedisKeys.Names.DEFAULT).catalogLife());
  }

  void writeCatalog(Catalog catalog, Duration life) {
    List<String> arguments = new ArrayList<>(List.of(Catalog.FORMAT));
    catalog.entries().forEach((name, value) -> arguments.addAll(List.of(name, value)));
    Object other =
        run(List.of(LuaScript.WRITE_CATALOG.on(RedisKeys.CATALOG, life, arguments))).get(0);
    Catalog.requireKnownFormat(address.server(), (String) other);
  }

  @Override
  public void removeFromCatalog(String entry) {
    var unused = ask(jedis -> jedis.hdel(RedisKeys.CATALOG, entry));
  }

  /** The last day of the week whose queries are stored for suggestions. */
  Optional<LocalDate> suggestionsDay() {
    return Optional.ofNullable(this.<Double>ask(jedis -> jedis.zscore(RedisKeys.SUGGESTIONS, "")))
        .map(score -> LocalDate.ofEpochDay(-score.longValue()));
  }

  /** How many connections have been made so far. */
  long connections() {
    return pool.getCreatedCount();
  }

  <T> T ask(Function<Jedis, T> command) {
    try (Jedis jedis = pool.getResource()) {
      return command.apply(jedis);
    }
  }

  List<@Nullable Object> run(List<LuaScript.Call> calls) {
    return each(
        calls,
        (pipeline, call) ->
            pipeline.eval(call.script().lua(), List.of(call.key()), call.arguments()));
  }

  /** Sends a command for each item in one round trip. Any reply that is an error is thrown. */
  <T, R> List<R> each(List<T> items, BiFunction<Pipeline, T, Response<R>> command) {
    if (items.isEmpty()) {
      return List.of();
    }
    try (Jedis jedis = pool.getResource();
        Pipeline pipeline = jedis.pipelined()) {
      List<Response<R>> replies = items.stream().map(one -> command.apply(pipeline, one)).toList();
      pipeline.sync();
      return IntStream.range(0, items.size())
          .mapToObj(i -> checked(replies.get(i), items.get(i)))
          .toList();
    }
  }

  private static <R> R checked(Response<R> reply, Object item) {
    try {
      return reply.get();
    } catch (JedisDataException e) {
      // Newer servers add the script's hash and line, which help nobody.
      throw new JedisDataException(
          Outage.reason(e).split(" script: ", 2)[0] + " (at " + item + ")");
    }
  }

  @Override
  public void close() {
    pool.close();
  }

  @Override
  protected Fault fault(RuntimeException error) {
    if (!(error instanceof JedisException)) {
      return Fault.NONE;
    } else if (error instanceof JedisConnectionException
        || TEMPORARY.matcher(reason(error)).find()) {
      pool.clear(); // After a failover the same name leads to another server.
      return Fault.UNAVAILABLE;
    }
    return SIGN_IN.matcher(reason(error)).find() ? Fault.SIGN_IN : Fault.REFUSED;
  }

  /** Jedis keeps the cause of a failed connection as a suppressed error. */
  @Override
  protected String reason(RuntimeException error) {
    boolean hidden = error instanceof JedisConnectionException && error.getSuppressed().length > 0;
    return Outage.reason(hidden ? error.getSuppressed()[0] : error);
  }
}
