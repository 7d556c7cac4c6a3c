package io.touchline.pipelines.io.stores;

import static io.touchline.pipelines.io.stores.Samples.DAY;
import static io.touchline.pipelines.io.stores.Samples.NOON;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.stores.mongo.Documents;
import io.touchline.stores.mongo.MongoWriter;
import io.touchline.stores.read.RecentDays;
import io.touchline.stores.read.Results;
import io.touchline.stores.redis.RedisWriter;
import io.touchline.stores.servers.ServerResults;
import java.io.IOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which day the servers' readers take when none is asked for. */
class DefaultDaysTest {
  @Test
  void aCountersLastCountIsOnADayUpToTodayInEitherServer(@TempDir Path folder) throws IOException {
    try (TestStores stores = new TestStores(folder);
        RedisWriter redis = stores.redisWriter(Samples.CATALOG);
        MongoWriter mongo = stores.mongoWriter(Samples.CATALOG);
        Results inRedis = ServerResults.open(stores.redisUrl, null);
        Results inMongo = ServerResults.open(null, stores.mongoUrl)) {
      for (OffsetDateTime noon : List.of(NOON, NOON.withYear(2099))) {
        redis.count("tts", noon.toLocalDate(), 1);
        mongo.count(Documents.count("tts", noon.toLocalDate(), noon.toInstant(), 1));
      }
      redis.flush();
      mongo.flush();

      assertThat(inRedis.lastCount("tts"))
          .contains(DAY.plusDays(1).atStartOfDay(Samples.ZONE).toInstant());
      assertThat(inMongo.lastCount("tts")).contains(NOON.toInstant());
    }
  }

  @Test
  void aRunWithoutViewsLeavesTheLengthOfTheStoredWindowsAlone(@TempDir Path folder)
      throws IOException {
    try (TestStores stores = new TestStores(folder);
        Results inRedis = ServerResults.open(stores.redisUrl, null);
        Results inMongo = ServerResults.open(null, stores.mongoUrl)) {
      Path views = Runs.file(folder, List.of(Runs.view("2025-03-15T10:00", "a", "kit")));
      Path searches = Runs.file(folder, List.of(Runs.search("2025-03-15T10:00", "a", "kit")));
      Runs.replay(stores, "--views=" + views, "--uvDays=2");
      Runs.replay(stores, "--searches=" + searches);

      assertThat(RecentDays.of(inRedis).lastView("010")).contains(DAY);
      assertThat(RecentDays.of(inMongo).lastView("010")).contains(DAY);
      // MongoDB refuses this user, and the rankings do not need it.
      try (Results both =
          ServerResults.open(stores.redisUrl, stores.mongoUrl.replace("//", "//nobody:wrong@"))) {
        assertThat(RecentDays.of(both).lastView("010")).contains(DAY);
      }
    }
  }
}
