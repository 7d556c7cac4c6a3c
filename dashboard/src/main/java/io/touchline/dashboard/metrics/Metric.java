package io.touchline.dashboard.metrics;

/** Every metric of {@code serve} and of a live run. A name that ends in _total is a counter's. */
public enum Metric {
  RECORDS("records_total", "stream outcome", "Records by what became of them."),
  PENDING("records_pending", "stream", "Records that are read and still waiting."),
  LOST("messages_lost_total", "stream", "Messages that Kafka deleted before they were read."),

  // Of serve alone.
  CALLS("calls", "counter period", "Calls so far in this day or month."),
  BATTERY("tag_battery_percent", "field tag", "The tag's last battery reading."),
  SILENCE("tag_silence_seconds", "field tag", "Time since the tag was last heard."),
  MOVING("tags_moving", "field", "Tags whose wearers are moving."),
  DATA_AGE("data_age_seconds", "stream", "The age of the newest data."),
  HEARTBEAT_AGE("heartbeat_age_seconds", "stream", "Time since the live job last wrote its tally."),
  LEFT_OUT("labels_left_out", "label", "Values of a label that are past its limit."),

  // Of a live run alone.
  LAG("lag_seconds", "stream", "Time since the last record read arrived."),
  CHECKPOINT_AGE("checkpoint_age_seconds", "", "Time since the newest checkpoint."),
  STORE_ERRORS("store_errors_total", "store", "Failed attempts to reach a server.");

  private final String suffix;
  private final String labels;
  final String help;

  Metric(String suffix, String labels, String help) {
    this.suffix = suffix;
    this.labels = labels;
    this.help = help;
  }

  public String fullName() {
    return "touchline_" + suffix;
  }

  String[] labels() {
    return labels.isEmpty() ? new String[0] : labels.split(" ");
  }
}
