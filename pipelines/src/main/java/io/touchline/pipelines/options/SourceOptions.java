package io.touchline.pipelines.options;

import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** Where each stream is read from. */
public interface SourceOptions extends PipelineOptions {
  @Description("The source of frames: recordings of shin guards, vests or watches.")
  @Nullable String getFrames();

  void setFrames(@Nullable String source);

  @Description("The source of views: time, userKey, cityCode, topicId.")
  @Nullable String getViews();

  void setViews(@Nullable String source);

  @Description("The source of searches: time, userKey, query.")
  @Nullable String getSearches();

  void setSearches(@Nullable String source);

  @Description("The source of calls: time, counter, and optionally count and id.")
  @Nullable String getCalls();

  void setCalls(@Nullable String source);

  @Description("A source of mixed events, each with a type: view, search or call.")
  @Nullable String getAppEvents();

  void setAppEvents(@Nullable String source);

  @Description(
      "The past of a live run's first start: files of mixed events, an archive, or a season folder. Later starts ignore it.")
  @Nullable String getBackfill();

  void setBackfill(@Nullable String path);

  @Description(
      "The zone of tag clocks, of times written without one, and of days, as Europe/London."
          + " A live run needs it; a replay takes that of its stores or its folder, or else UTC.")
  @Nullable String getTimeZone();

  void setTimeZone(@Nullable String zone);
}
