package io.touchline.pipelines.io.stores;

import static io.touchline.pipelines.io.stores.Samples.CATALOG;
import static io.touchline.pipelines.io.stores.Samples.DAY;
import static io.touchline.pipelines.io.stores.Samples.NOON;
import static io.touchline.pipelines.io.stores.Samples.second;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import io.touchline.pipelines.io.redis.RedisSink;
import io.touchline.stores.access.Outage;
import io.touchline.stores.access.ServerAddress;
import io.touchline.stores.catalog.StoreWriter;
import io.touchline.stores.mongo.Documents;
import io.touchline.stores.mongo.MongoAddress;
import io.touchline.stores.mongo.MongoWriter;
import io.touchline.stores.read.Paging;
import io.touchline.stores.read.Results;
import io.touchline.stores.redis.FeedEntry;
import io.touchline.stores.redis.RedisKeys;
import io.touchline.stores.redis.RedisServer;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.stores.servers.ServerResults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.bson.Document;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

/** Addresses, passwords, TLS and servers that go down. */
class AccessTest {
  @TempDir private static Path folder;

  @BeforeAll
  static void certify() throws Exception {
    OwnServer.certify(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "--redis=redis://localhost/first, database's number",
    "--redis=redis://localhost?db=1, does not take ?db=",
    "--redis=mongodb://localhost/x, --redis must be written as",
    "--mongo=mongodb://localhost, names no database",
    "--mongo=mongodb://localhost/a.b, --mongo is not valid",
    "--mongo=mongodb://localhost/x?w=0, hide refused writes",
    "--redisFeed, needs --redis",
    "--counterCollections=a:B.c, needs --mongo",
    "--counterCollections=a:B, not counter:collection.field",
    "--counterCollections=a:B.$c, not counter:collection.field",
    "--counterCollections=a:counts.c, in other use",
    "--counterCollections=a:B.queryTime, in other use",
    "'--counterCollections=a:B.c,b:B.c', named twice",
    "--replace, needs --redis or --mongo",
    "--replace=yesterday, not a range of days",
    "--replace=2025-03-09..2025-03-01, not a range of days"
  })
  void wrongUsageIsNamed(String arguments, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Runs.sink(arguments.split(" ")))
        .withMessageContaining(message);
  }

  @Test
  void aLiveRunCannotReplace() {
    var options = Runs.options(List.of("--replace", "--redis=redis://localhost"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisSink.of(options, Runs.settings(true), Optional.empty()))
        .withMessageContaining("for replays");
  }

  @Test
  void redisIsReachedWithItsUserDatabaseAndCheckedCertificate() throws IOException {
    String pem = folder.resolve("server.pem").toString();
    String tls = "--port 0 --tls-port PORT --tls-auth-clients no --user default off";
    String users = "--user app on >right ~* +@all --user guest on >guest ~* +@read +select";
    String arguments = "%s %s --tls-cert-file %s --tls-key-file %s".formatted(tls, users, pem, pem);
    try (OwnServer server = OwnServer.redis(folder, arguments.split(" "))) {
      String form = "rediss://%s:" + server.port() + "/%d?tlsCAFile=" + folder.resolve("ca.pem");
      String right = form.formatted("app:right@localhost", 3);
      check("--redis=" + right);
      try (RedisWriter writer =
              new RedisWriter(RedisServer.address(right), RedisKeys.Names.DEFAULT, CATALOG);
          Results third = ServerResults.open(right, null);
          Results fourth = ServerResults.open(form.formatted("app:right@localhost", 4), null)) {
        writer.count("tts", DAY, 1);
        writer.flush();
        assertThat(third.counters(Paging.first(9)).items()).containsExactly("tts");
        assertThat(fourth.counters(Paging.first(9)).items()).isEmpty();
      }
      Runs.sink("--redis=" + right, "--redisFeed").check();
      try (RedisWriter feed =
          new RedisWriter(RedisServer.address(right), RedisKeys.Names.DEFAULT, CATALOG)) {
        feed.feed(FeedEntry.of(second("1", "7", 0, 1, 1).row()));
        assertThatNoException().isThrownBy(feed::flush);
      }

      refused("--redis=" + form.formatted("app:hunter2@localhost", 3), "did not accept the user");
      refused("--redis=" + form.formatted("localhost", 0), "did not accept the user");
      refused("--redis=" + form.formatted("guest:guest@localhost", 3), "NOPERM");
      refused("--redis=" + form.formatted("app:right@localhost", 99), "DB index");
      refused("--redis=" + form.formatted("app:right@127.0.0.1", 3), "No subject alternative");
      refused("--redis=" + right.replaceFirst("\\?.*", ""), "certification path");
    }
  }

  @Test
  void aRedisThatGoesDownIsWaitedForByTheStoreAndTheFeed() throws IOException {
    try (OwnServer server = OwnServer.redis(folder, "--requirepass", "pw", "--appendonly", "yes")) {
      String url = "redis://:pw@127.0.0.1:" + server.port();
      ServerAddress address = RedisServer.address(url);
      try (RedisWriter writer = new RedisWriter(address, RedisKeys.Names.DEFAULT, CATALOG);
          RedisWriter feed = new RedisWriter(address, RedisKeys.Names.DEFAULT, CATALOG);
          Results results = ServerResults.open(url, null)) {
        writer.count("tts", DAY, 1);
        writer.flush();
        feed.feed(FeedEntry.of(second("1", "7", 0, 1, 1).row()));
        feed.flush();
        results.health();

        server.close();
        refused("--redis=" + url, "cannot reach Redis at 127.0.0.1:" + server.port(), "refused");
        assertThatThrownBy(results::health).isInstanceOf(UncheckedIOException.class);
        writer.count("tts", DAY, 2);
        feed.feed(FeedEntry.of(second("1", "7", 1, 0.00025, 1).row()));
        flushWhileRestarting(server, address, writer, feed);

        try (Jedis redis = new Jedis("127.0.0.1", server.port())) {
          redis.auth("pw");
          assertThat(redis.get("ttsCount:2025-03-15:")).isEqualTo("2");
          assertThat(redis.xrange("touchline:feed:1", "-", "+"))
              .map(entry -> entry.getFields().get("distance_m"))
              .containsExactly("1.0", "0.00025");
          assertThat(results.counters(Paging.first(9)).items()).containsExactly("tts");
        }
      }
    }
  }

  @Test
  void theFeedIsCappedAndMissesNoRefusal() throws IOException {
    try (OwnServer server = OwnServer.redis(folder);
        Jedis redis = new Jedis("127.0.0.1", server.port());
        RedisWriter feed =
            new RedisWriter(
                RedisServer.address(server.redisUrl()), RedisKeys.Names.DEFAULT, CATALOG)) {
      for (int i = 0; i < FeedEntry.KEPT + 10; i++) {
        feed.feed(FeedEntry.of(second("1", "7", i, 1, 1).row()));
      }
      feed.flush();
      assertThat(redis.xlen("touchline:feed:1")).isEqualTo(FeedEntry.KEPT);

      redis.set("touchline:feed:2", "someone else's");
      feed.feed(FeedEntry.of(second("2", "7", 0, 1, 1).row()));
      assertThatIllegalStateException()
          .isThrownBy(feed::flush)
          .withMessageContainingAll("WRONGTYPE", "touchline:feed:2");
      redis.del("touchline:feed:2");
      redis.configSet("maxmemory", "1");
      assertThatIllegalStateException().isThrownBy(feed::flush).withMessageContaining("refused");
    }
  }

  @Test
  void mongoIsReachedWithItsUserAndCheckedCertificateAndWaitedFor() throws IOException {
    String ca = folder.resolve("ca.pem").toString();
    String arguments =
        "--auth --tlsMode allowTLS --tlsAllowConnectionsWithoutCertificates --tlsCAFile %s"
            + " --tlsCertificateKeyFile %s";
    try (OwnServer server =
        OwnServer.mongo(folder, arguments.formatted(ca, folder.resolve("server.pem")).split(" "))) {
      try (MongoClient first = MongoClients.create("mongodb://127.0.0.1:" + server.port())) {
        String user = "{createUser: 'app', pwd: 'p@ss', roles: ['readWriteAnyDatabase']}";
        first.getDatabase("admin").runCommand(Document.parse(user));
      }
      String form = "mongodb://%s:" + server.port() + "/club?authSource=admin";
      String url = form.formatted("app:p%40ss@127.0.0.1");
      String tls = "&tlsCAFile=" + ca;
      check("--mongo=" + form.formatted("app:p%40ss@localhost") + tls);
      refused("--mongo=" + url + tls, "No subject alternative");
      refused("--mongo=" + form.formatted("app:hunter2@127.0.0.1"), "did not accept the user");
      refused("--mongo=" + form.formatted("127.0.0.1"), "did not accept the user");

      ServerAddress address = MongoAddress.parse(url);
      Instant noon = NOON.toInstant();
      try (MongoWriter counts = new MongoWriter(address, CATALOG);
          MongoWriter rows = new MongoWriter(address, CATALOG)) {
        counts.count(Documents.count("tts", DAY, noon, 1));
        counts.flush();
        server.close();
        refused("--mongo=" + url, "cannot reach MongoDB at 127.0.0.1:" + server.port(), "refused");
        counts.count(Documents.count("tts", DAY, noon.plusSeconds(300), 2));
        rows.row(second("1", "7", 0, 1, 1));
        flushWhileRestarting(server, address, counts, rows);
      }
      try (Results results = ServerResults.open(null, url)) {
        assertThat(results.counts("tts", noon, Instant.now(), Paging.first(9)).items()).hasSize(2);
        assertThat(results.latest("1")).hasSize(1);
      }
    }
  }

  private static void flushWhileRestarting(
      OwnServer server, ServerAddress address, StoreWriter... writers) throws IOException {
    CompletableFuture<?>[] flushes = new CompletableFuture<?>[writers.length];
    for (int i = 0; i < writers.length; i++) {
      flushes[i] = CompletableFuture.runAsync(writers[i]::flush, task -> new Thread(task).start());
    }
    await().atMost(OwnServer.PATIENCE).until(() -> Outage.of(address).errors() >= writers.length);
    assertThat(flushes).noneMatch(CompletableFuture::isDone);
    server.start();
    assertThat(CompletableFuture.allOf(flushes)).succeedsWithin(OwnServer.PATIENCE);
  }

  private static void check(String option) throws IOException {
    Runs.sink(option).check();
  }

  private static void refused(String option, String... words) {
    assertThatIOException()
        .isThrownBy(() -> check(option))
        .withMessageContainingAll(words)
        .withMessageNotContainingAny("hunter2", "p@ss", "p%40ss", "\n");
  }
}
