package io.touchline.stores.redis;

import io.touchline.stores.people.Forgotten;
import io.touchline.stores.people.ForgottenList;
import io.touchline.stores.people.ForgottenPerson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import redis.clients.jedis.Jedis;

/** Redis's list of the forgotten: a hash of their entries and a revision, which never expires. */
public record RedisForgotten(RedisServer server) implements ForgottenList {
  private static final String REVISION = "revision";

  /** In one step, so that no entry is stored without a revision that shows it. */
  private static final String PUT =
      """
      redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
      redis.call('HSET', KEYS[1], ARGV[3], ARGV[4])
      """;

  @Override
  public String revision() {
    return Objects.requireNonNullElse(ask(jedis -> jedis.hget(RedisKeys.FORGOTTEN, REVISION)), "");
  }

  @Override
  public Forgotten read() {
    Map<String, String> entries = new HashMap<>(ask(jedis -> jedis.hgetAll(RedisKeys.FORGOTTEN)));
    entries.remove(REVISION);
    return Forgotten.parse(entries.values());
  }

  @Override
  public void put(ForgottenPerson person) {
    List<String> fields =
        List.of(person.hash(), person.toJson(), REVISION, UUID.randomUUID().toString());
    var unused = ask(jedis -> jedis.eval(PUT, List.of(RedisKeys.FORGOTTEN), fields));
  }

  @Override
  public void close() {
    server.close();
  }

  private <T> T ask(Function<Jedis, T> command) {
    return server.now(() -> server.ask(command));
  }
}
