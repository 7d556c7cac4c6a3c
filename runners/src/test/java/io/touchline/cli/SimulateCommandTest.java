package io.touchline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulateCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  @Test
  void writesWhatWasAskedForAndSaysHowToReplayIt() {
    int exit =
        simulate(
            "--tags=2 --duration=5s --views=7 --searches=0 --calls=0 --timeZone=Asia/Shanghai");

    assertThat(exit).isZero();
    assertThat(out.toString())
        .contains("100 frames, 7 views", "'--frames=" + input().resolve("frames.txt") + "'")
        .contains("--timeZone=Asia/Shanghai")
        .doesNotContain("--calls");
    assertThat(input().resolve("truth.csv"))
        .content()
        .contains("1,1002,2025-03-15T15:00:00+08:00,50,");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--rate=0",
        "--rate=NaN",
        "--tags=-1",
        "--duration=2d",
        "--duration=long",
        "--timeZone=Beijing",
        "--start=tomorrow",
        "--start=1999-01-01T00:00",
        "--start=+999999999-12-31T00:00",
        "--views=0 --fields=0 --searches=0 --calls=0"
      })
  void aWrongOptionIsNamedAndNothingIsWritten(String options) {
    assertThat(simulate(options)).isEqualTo(2);
    assertThat(err.toString()).contains(options.substring(0, options.indexOf('=')));
    assertThat(input()).doesNotExist();
  }

  private Path input() {
    return folder.resolve("my input");
  }

  private int simulate(String options) {
    Stream<String> arguments =
        Stream.concat(Stream.of("simulate", "--out=" + input()), Stream.of(options.split(" ")));
    return Touchline.execute(
        new PrintWriter(out), new PrintWriter(err), arguments.toArray(String[]::new));
  }
}
