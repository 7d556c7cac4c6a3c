package io.touchline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --calls=@/none.csv --out=@/out                        | none.csv
          --calls=@/calls.csv --out=@/out --timezone=UTC        | did you mean --timeZone?
          --calls=@/calls.csv --out=@/out --paralelism=1        | did you mean --parallelism?
          --calls=@/calls.csv --out=@/out --colour=red          | Unknown option --colour; see touchline run --help
          --calls=@/calls.csv --out=@/out --timeZone=shanghai   | is not a zone; try Asia/Shanghai
          --calls=@/calls.csv --out=@/out --topN=many           | 'many' is not an int
          --calls=@/calls.csv --out=@/out --sessionGap=30       | is not a duration
          --calls=@/calls.csv --out=@/out --stepDetector=guess  | give swing or peak
          --calls=@/calls.csv --out=@/out --runner=Spark        | Spark
          --calls=@/calls.csv --out=@/out --stateDir=@/state    | for live runs
          --calls=@/calls.csv --out=@/out @/more.csv            | put a glob in quotes
          --calls=@/calls.csv --calls=@/calls.csv --out=@/out   | --calls
          --calls=@/calls.csv --parallelism=1 --parallelism=2   | --parallelism is given twice
          --calls="amqp://club:hunter2@h/?queue=q" --out=@/out  | no known scheme
          --calls=amqp//club:hunter2@h --out=@/out              | no known scheme
          --calls=club:hunter2@h:5672 --out=@/out               | no known scheme
          --calls=rabbitmq://club:hunter2/b@h --out=@/out       | no known scheme
          --calls=@/calls.csv --out=@/out --stateDir=           | --stateDir is empty
          --calls=@/calls.csv --out=@/out --startEmpty          | for live runs
          --frames=amqp://127.0.0.1:1?queue=q --out=@/out --timeZone=UTC --stateDir=gs://club/state | is a URI
          --frames=amqp://127.0.0.1:1?queue=q --out=@/out --timeZone=UTC --stateDir=file:state      | is a URI
          --frames=amqp://127.0.0.1:1?queue=q --out=@/out --timeZone=UTC --stateBackendStoragePath=@/s | give --stateDir
          --views=@/calls.csv --out=@/out                       | userKey
          --calls=@/calls.csv                                   | Nowhere to write
          --out=@/out                                           | Nothing to read
          --views=kafka://127.0.0.1:1/v --timeZone=UTC --out=@/out | No output of this run holds views
          --calls=@/calls.csv --kafkaOut=kafka://127.0.0.1:1    | give --redis, --mongo or --out
          --searches=kafka://127.0.0.1:1/s --timeZone=UTC --mongo=mongodb://127.0.0.1:1/a | give --redis or --archive
          --appEvents=kafka://127.0.0.1:1/e --timeZone=UTC --mongo=mongodb://127.0.0.1:1/a | searches, which --appEvents may bring
          --calls=@/calls.csv --out=@/out --maxRejected=80      | is not a share; try 80%
          --frames=kafka://127.0.0.1:1/f --timeZone=UTC --out=@/out --overwrite | is for a replay
          --calls=@/calls.csv --out=@                           | calls.csv
          --calls=kafka://127.0.0.1:1/calls --out=@/out         | needs --timeZone
          --calls=@/calls.csv --views=kafka://127.0.0.1:1/views | --views is live and --calls is not
          --calls=@/calls.csv --rediss=redis://:hunter2@127.0.0.1:1 | did you mean --redis
          """)
  void aMistakeEndsTheRunBeforeItStartsWithOneLine(String options, String cause)
      throws IOException {
    Path calls = Files.writeString(temp.resolve("calls.csv"), "time,counter\n1700000000,tts\n");

    Outcome run = Outcome.of("run", options.replace("=@", "=" + temp).split(" ", -1));

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err().lines()).singleElement().asString().contains(cause);
    assertThat(run.err()).doesNotContain("hunter2");
    assertThat(temp.toFile().listFiles()).containsExactly(calls.toFile());
  }

  @Test
  void withNoCommandTheCommandsAreListed() {
    Outcome none = Outcome.of("--verbose");

    assertThat(none.exit()).isEqualTo(2);
    assertThat(none.err()).contains("Commands:", "simulate");
  }

  @Test
  void helpListsTheOptionsOfRunWithTheirDefaults() {
    Outcome help = Outcome.of("run", "--help");
    assertThat(help.exit()).isZero();
    assertThat(help.out()).contains("--frames=", "--redis=", "--stateDir=", "30min");
  }

  @ParameterizedTest
  @CsvSource({"serve, --apptoken=hunter2", "serve, --app-token hunter2", "top, --token=hunter2"})
  void aMisspeltOptionDoesNotRepeatItsToken(String command, String options) {
    assertThat(Outcome.of(command, options.split(" ")).err())
        .contains("Unknown option")
        .doesNotContain("hunter2");
  }
}
