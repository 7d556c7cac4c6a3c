package io.touchline.pipelines.options;

import io.touchline.counts.SnapshotCounts;
import io.touchline.ranking.HotSearches;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The sizes and periods of the figures made from views, searches and calls. */
public interface AppOptions extends PipelineOptions {
  @Description("How many top topics a city and day has, and how many hot searches a day.")
  @Default.Integer(5)
  int getTopN();

  void setTopN(int places);

  @Description(
      "How many users a query needs in one day to be a hot search, and in seven to be suggested to others.")
  @Default.Integer(HotSearches.DEFAULT_MIN_USERS)
  int getMinUsers();

  void setMinUsers(int users);

  @Description(
      "For apps that send a search at every key: one that its user extends within this time, such as 4s, is ignored.")
  @Default.String("0s")
  String getTypingPause();

  void setTypingPause(String duration);

  @Description("The days over which a topic's distinct users are counted.")
  @Default.Integer(7)
  int getUvDays();

  void setUvDays(int days);

  @Description("Also rank topics over all cities, as the city *. A user counts once.")
  boolean getAllCities();

  void setAllCities(boolean also);

  @Description(
      "A file of queries, words and topics that no list shows, one to a line. A live run reads it again when it changes.")
  @Nullable String getBlocklist();

  void setBlocklist(@Nullable String path);

  @Description("A CSV file with the columns topic and title, for a replay's report.")
  @Nullable String getTopicTitles();

  void setTopicTitles(@Nullable String path);

  @Description("How many distinct queries a user's search history lists.")
  @Default.Integer(20)
  int getHistorySize();

  void setHistorySize(int queries);

  @Description("The time between rows of call counts, from 1s to 1d.")
  @Default.String("5min")
  String getSnapshotEvery();

  void setSnapshotEvery(String duration);

  @Description(
      "How many counters a day may have. Past that a replay fails, and a live run rejects the calls of further ones.")
  @Default.Integer(SnapshotCounts.DEFAULT_MAX_COUNTERS)
  int getMaxCounters();

  void setMaxCounters(int counters);
}
