package io.touchline.stores.rows;

import static io.touchline.stores.rows.Column.day;
import static io.touchline.stores.rows.Column.integer;
import static io.touchline.stores.rows.Column.text;
import static io.touchline.stores.rows.Column.time;

/**
 * The app's tables, whose columns are fixed, and the names of the measures' tables, whose columns
 * the pipeline hands to each store.
 */
public final class Tables {
  public static final String SESSIONS = "sessions";
  public static final String PERIODS = "periods";
  public static final String EFFORTS = "efforts";
  public static final String HEAT_MAPS = "heat_maps";
  public static final String PERIOD_HEAT_MAPS = "period_heat_maps";

  /** Its key is {@code field,tag,time}. */
  public static final String SECONDS = "seconds";

  /** Its key is {@code field,team,time}. */
  public static final String TEAM_SECONDS = "team_seconds";

  public static final Table TOP_TOPICS =
      Table.of(
          "top_topics",
          3,
          text("city"),
          day("day"),
          integer("rank", ""),
          text("topic"),
          integer("visitors", ""));

  public static final Table HOT_SEARCHES =
      Table.of(
          "hot_searches", 2, day("day"), integer("rank", ""), text("query"), integer("users", ""));

  /** A folder's next places after those of {@link #TOP_TOPICS}, which stand in for blocked ones. */
  public static final Table SPARE_TOPICS =
      new Table("spare_topics", TOP_TOPICS.columns(), TOP_TOPICS.keyColumns());

  /** The same for {@link #HOT_SEARCHES}. */
  public static final Table SPARE_SEARCHES =
      new Table("spare_searches", HOT_SEARCHES.columns(), HOT_SEARCHES.keyColumns());

  public static final Table SEARCH_HISTORY =
      Table.of(
          "search_history",
          2,
          text("user"),
          integer("rank", ""),
          text("query"),
          time("last_time"),
          integer("count", ""));

  /** The queries of the last seven days, which end on {@code day}, with their distinct users. */
  public static final Table SUGGESTIONS =
      Table.of("suggestions", 2, day("day"), text("query"), integer("users", ""));

  public static final Table COUNTS =
      Table.of("counts", 3, text("counter"), day("day"), time("time"), integer("count", ""));

  private Tables() {}
}
