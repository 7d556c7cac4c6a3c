package io.touchline.intake;

/** The streams that records are accounted under. */
public enum StreamName {
  FRAMES("frames"),
  VIEWS("views"),
  SEARCHES("searches"),
  CALLS("calls"),
  /** Mixed events that fit none of the three kinds. */
  APP_EVENTS("appEvents");

  private final String label;

  StreamName(String label) {
    this.label = label;
  }

  /** The name in options, envelopes and summaries. */
  public String label() {
    return label;
  }
}
