package io.touchline.stores.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.touchline.stores.redis.RedisKeys.Names;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisKeysTest {
  private static final LocalDate DAY = LocalDate.of(2025, 3, 2);

  @Test
  void ordinaryIdsStandInKeysAsTheOldReadersPutThem() {
    RedisKeys keys = new RedisKeys(Names.DEFAULT);

    assertThat(keys.top("010", DAY)).isEqualTo("esf_010_uv_2025-03-02_mostPopularTopic");
    assertThat(keys.history("wx:{day}_$1%")).isEqualTo("touchline:history:wx:{day}_$1%");
    assertThat(RedisKeys.count("BaiDuTTS", DAY)).isEqualTo("BaiDuTTSCount:2025-03-02:");
  }

  @Test
  void aTemplateCanNameTheWindowsFirstDayInAnotherPattern() {
    Names names = new Names("uv:{firstDay:yyyyMMdd}-{day:dd.MM.yy}:{city}", "h_{userKey}", 7);

    assertThat(new RedisKeys(names).top("010", DAY)).isEqualTo("uv:20250224-02.03.25:010");
  }

  @ParameterizedTest
  @CsvSource({
    "'esf_{cityCode}_uv_{day}_mostPopularTopic', 'touchline:history:{user}'",
    "'{cityCode}{day}', '{user}'",
    "'touchline:{day}{cityCode}', 'touchline:{user}'",
    "'{cityCode}Count:{day}:', '{user}:'"
  })
  void noIdCanSpellTheKeyOfSomethingElse(String topKey, String historyKey) {
    RedisKeys keys = new RedisKeys(new Names(topKey, historyKey, 7));
    // Every piece of every key becomes an id in its turn.
    Set<String> ids = new LinkedHashSet<>(List.of("a"));
    for (String key : keysOf(keys, Set.of("a", "touchline:live:", "aCount:2025-03-02:"))) {
      for (int cut = 1; cut < key.length(); cut++) {
        ids.addAll(List.of(key, key.substring(cut), key.substring(0, cut)));
      }
    }

    List<String> all = keysOf(keys, ids);

    assertThat(Set.copyOf(all).size()).isEqualTo(all.size());
  }

  @ParameterizedTest
  @CsvSource({
    "'top:{day}', '{user}', --topKey needs {cityCode} once",
    "'top:{city}', '{user}', {day} or {firstDay}",
    "'{city}{date}', '{user}', '--topKey has {date}, which is unknown'",
    "'{city}{day:MMdd}', '{user}', names no one day",
    "'{city}{day:yyyymmdd}', '{user}', names no one day",
    "'{city}{day:yyyyMd}', '{user}', names no one day",
    "'{city}{day}', history, --historyKey needs {user} once",
    "'{city}{day}', '{user}{day}', no day"
  })
  void aTemplateThatWouldMixFiguresUpIsRefused(String topKey, String historyKey, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Names(topKey, historyKey, 7))
        .withMessageContaining(message);
  }

  private static List<String> keysOf(RedisKeys keys, Set<String> ids) {
    List<String> all =
        new ArrayList<>(
            List.of(
                RedisKeys.CATALOG,
                RedisKeys.TALLIES,
                RedisKeys.CITIES,
                RedisKeys.HOT_DAYS,
                RedisKeys.COUNTERS,
                RedisKeys.FIELDS,
                RedisKeys.hot(DAY)));
    for (String id : ids) {
      all.addAll(
          List.of(
              keys.top(id, DAY),
              keys.history(id),
              RedisKeys.count(id, DAY),
              RedisKeys.historyState(id),
              RedisKeys.live(id),
              RedisKeys.feed(id),
              RedisKeys.topDays(id),
              RedisKeys.countDays(id)));
    }
    return all;
  }
}
