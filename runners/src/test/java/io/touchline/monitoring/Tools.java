package io.touchline.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** The operator's programs, and the files that the package ships for them. */
final class Tools {
  static final Path SHIPPED = Path.of("../distribution/src/main/share").toAbsolutePath();

  private Tools() {}

  /** The path of {@code prometheus} or {@code promtool}, which is fetched if it is missing. */
  static String path(String program) throws IOException {
    return run("../dev/monitoring").lines().reduce((one, next) -> next).orElseThrow()
        + "/"
        + program;
  }

  /** Requires success, and returns all that the command printed. */
  static String run(String... command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(said).isZero();
    return said;
  }
}
