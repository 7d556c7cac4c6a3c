package io.touchline.pipelines.columns;

import io.touchline.counts.CountRow;
import io.touchline.history.History;
import io.touchline.ranking.HotSearch;
import io.touchline.ranking.Scores;
import io.touchline.ranking.TopTopic;
import io.touchline.stores.rows.Layout;
import io.touchline.stores.rows.Tables;

/** The app's figures as rows of their tables. */
public final class AppLayouts {
  public static final Layout<TopTopic> TOP_TOPICS =
      new Layout<>(
          Tables.TOP_TOPICS,
          (top, cells) ->
              cells
                  .text(top.city())
                  .day(top.day())
                  .integer(top.rank())
                  .text(top.topic())
                  .integer(top.visitors())
                  .endRow());

  public static final Layout<HotSearch> HOT_SEARCHES =
      new Layout<>(
          Tables.HOT_SEARCHES,
          (hot, cells) ->
              cells
                  .day(hot.day())
                  .integer(hot.rank())
                  .text(hot.query())
                  .integer(hot.users())
                  .endRow());

  public static final Layout<Scores> SUGGESTIONS =
      new Layout<>(
          Tables.SUGGESTIONS,
          (some, cells) -> {
            for (int i = 0; i < some.users().length; i++) {
              cells.day(some.day()).text(some.names().get(i)).integer(some.users()[i]).endRow();
            }
          });

  public static final Layout<History> SEARCH_HISTORY =
      new Layout<>(
          Tables.SEARCH_HISTORY,
          (history, cells) -> {
            int rank = 0;
            for (History.Entry entry : history.entries()) {
              cells
                  .text(history.user())
                  .integer(++rank)
                  .text(entry.query())
                  .time(entry.lastTimeMillis())
                  .integer(entry.count())
                  .endRow();
            }
          });

  public static final Layout<CountRow> COUNTS =
      new Layout<>(
          Tables.COUNTS,
          (row, cells) ->
              cells
                  .text(row.counter())
                  .day(row.day())
                  .time(row.timeMillis())
                  .integer(row.count())
                  .endRow());

  private AppLayouts() {}
}
