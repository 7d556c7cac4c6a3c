package io.touchline.stores.redis;

import io.touchline.stores.catalog.Catalog;
import java.io.Serializable;
import java.time.Duration;
import java.time.LocalDate;
import java.util.regex.Pattern;

/**
 * The name of every key, and how long it lives after its last write.
 *
 * <p>Ids stand in keys as they are, because existing readers put them there so. An id could
 * therefore spell a key of another kind: the counter {@code touchline:live:} would. Such a key is
 * moved under {@code touchline:moved:}, so no two things ever share one.
 */
public final class RedisKeys {
  public static final String DEFAULT_TOP_KEY = "esf_{cityCode}_uv_{day}_mostPopularTopic";
  public static final String DEFAULT_HISTORY_KEY = "touchline:history:{user}";

  static final String CATALOG = "touchline:meta";
  static final String EPOCH = "touchline:epoch";
  static final String FORGOTTEN = "touchline:forgotten";
  static final String TALLIES = "touchline:tallies";
  static final String SUGGESTIONS = "touchline:suggestions";
  static final String CITIES = "touchline:index:cities";
  static final String HOT_DAYS = "touchline:index:hot";
  static final String COUNTERS = "touchline:index:counters";
  static final String SEASON_USERS = "touchline:index:season-users";
  static final String FIELDS = "touchline:index:fields";

  static final Duration COUNT_LIFE = Duration.ofHours(24);
  static final Duration LIVE_LIFE = Duration.ofHours(24);
  static final Duration EPOCH_LIFE = Duration.ofHours(24);
  public static final Duration HISTORY_LIFE = Duration.ofDays(90);

  private static final Pattern OWN =
      Pattern.compile(
          "touchline:(meta$|epoch$|forgotten$|tallies$|suggestions$|(index|live|feed|hot|history-state|moved):)");
  private static final Pattern COUNT = Pattern.compile("Count:\\d{4}-\\d\\d-\\d\\d:\\z");

  /** The options that shape keys: {@code --topKey}, {@code --historyKey} and {@code --uvDays}. */
  public record Names(String topKey, String historyKey, int uvDays) implements Serializable {
    public static final Names DEFAULT = new Names(DEFAULT_TOP_KEY, DEFAULT_HISTORY_KEY, 7);

    public Names {
      KeyTemplate.ofTopTopics(topKey);
      KeyTemplate.ofHistory(historyKey);
    }

    /** Adds to a run's catalog what a reader needs to find the kinds of key that it writes. */
    public Catalog addTo(Catalog catalog, boolean topTopics, boolean histories) {
      Catalog all = histories ? catalog.with("historyKey", historyKey) : catalog;
      return topTopics ? all.with("topKey", topKey).with("uvDays", Integer.toString(uvDays)) : all;
    }

    static Names in(Catalog catalog) {
      return new Names(
          catalog.get("topKey").orElse(DEFAULT.topKey),
          catalog.get("historyKey").orElse(DEFAULT.historyKey),
          catalog.get("uvDays").map(Integer::parseInt).orElse(DEFAULT.uvDays));
    }
  }

  private final KeyTemplate top;
  private final KeyTemplate history;
  private final int uvDays;

  RedisKeys(Names names) {
    top = KeyTemplate.ofTopTopics(names.topKey);
    history = KeyTemplate.ofHistory(names.historyKey);
    uvDays = names.uvDays;
  }

  /** The capped stream of a field's per-second rows. */
  static String feed(String field) {
    return "touchline:feed:" + field;
  }

  static String live(String field) {
    return "touchline:live:" + field;
  }

  static String hot(LocalDate day) {
    return "touchline:hot:" + day;
  }

  static String historyState(String user) {
    return "touchline:history-state:" + user;
  }

  static String topDays(String city) {
    return "touchline:index:top:" + city;
  }

  static String countDays(String counter) {
    return "touchline:index:counts:" + counter;
  }

  static String count(String counter, LocalDate day) {
    String key = counter + "Count:" + day + ":";
    return isOwn(key) ? "touchline:moved:count:" + key : key;
  }

  String top(String city, LocalDate day) {
    String key = top.fill(city, day.minusDays(uvDays - 1L), day);
    return isOwn(key) || isCount(key) ? "touchline:moved:top:" + key : key;
  }

  String history(String user) {
    String key = history.fill(user, LocalDate.EPOCH, LocalDate.EPOCH);
    return isOwn(key) || isCount(key) || top.couldProduce(key)
        ? "touchline:moved:history:" + key
        : key;
  }

  /** How long top topics and hot searches live. */
  Duration rankingLife() {
    return Duration.ofDays(uvDays + 1L);
  }

  /** How long the catalog and the tallies live: longer than any key that they describe. */
  Duration catalogLife() {
    return HISTORY_LIFE.plus(rankingLife());
  }

  private static boolean isOwn(String key) {
    return OWN.matcher(key).lookingAt();
  }

  private static boolean isCount(String key) {
    return COUNT.matcher(key).find();
  }
}
