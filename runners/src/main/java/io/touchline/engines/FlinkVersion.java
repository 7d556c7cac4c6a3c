package io.touchline.engines;

import org.apache.flink.runtime.util.EnvironmentInformation;

/** The one line of Flink that Beam's runner in the job jar is built for. */
public final class FlinkVersion {
  private static final String LINE = "1.20";

  private FlinkVersion() {}

  /** Checks the Flink that has loaded this class, and uses nothing that another version lacks. */
  public static void requireOfThisJvm() {
    require(EnvironmentInformation.getVersion(), "this flink command");
  }

  static void require(String version, String whose) {
    if (!version.equals(LINE)
        && !version.startsWith(LINE + ".")
        && !version.startsWith(LINE + "-")) {
      throw new IllegalStateException(
          "Touchline needs Flink %s, and %s is version %s".formatted(LINE, whose, version));
    }
  }
}
