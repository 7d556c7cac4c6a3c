package io.touchline.stores.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.touchline.stores.access.ServerAddress.Host;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here connects to anything. */
class ServerAddressTest {
  private static ServerAddress parse(String text) {
    return ServerAddress.parse("--x", text);
  }

  @Test
  void readsEveryPart() {
    ServerAddress address = parse("AMQPS://a%40b:p%2Fw+d@[::1]/%2F?queue=my%20queue&x=1+2");

    assertThat(address.kind()).isEqualTo(ServerKind.AMQP);
    assertThat(address.tls()).isTrue();
    assertThat(address.user()).isEqualTo("a@b");
    assertThat(address.password()).contains("p/w+d");
    assertThat(address.hosts()).containsExactly(new Host("::1", 5671));
    assertThat(address.path()).isEqualTo("/");
    assertThat(address.parameter("queue")).contains("my queue");
    assertThat(address.parameter("x")).contains("1+2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"p@ss", "p/ss", "p?s=s", "p:ss", "p#ss", "p ss", "密码"})
  void aPasswordNeedsNoEscapes(String password) {
    ServerAddress address = parse("amqp://user:" + password + "@host.invalid/?queue=q");

    assertThat(address.password()).contains(password);
    assertThat(address.hostList()).isEqualTo("host.invalid:5672");
  }

  @Test
  void aLoneWordBeforeARedisHostIsThePassword() {
    assertThat(parse("redis://hunter2@lone.invalid")).hasToString("redis://:***@lone.invalid:6379");
  }

  @Test
  void aDriverGetsThePasswordButNotTheTrustedCertificates() {
    assertThat(
            parse("mongodb://u:p@ss@a.invalid,b.invalid:2/db?tls=true&tlsCAFile=ca.pem")
                .uriWithPassword())
        .isEqualTo("mongodb://u:p%40ss@a.invalid:27017,b.invalid:2/db?tls=true");
  }

  @Test
  void aHiddenArgumentStillLeadsToItsOwnPassword() {
    String first = Secrets.hide("--views=amqp://u:first@two.invalid?queue=a");
    String second = Secrets.hide("--calls=amqp://u:second@two.invalid?queue=b");

    assertThat(first).isEqualTo("--views=amqp://u:***@two.invalid:5672/?queue=a");
    assertThat(Secrets.hide(first)).isEqualTo(first);
    assertThat(parse(first.substring(8)).password()).contains("first");
    assertThat(parse(second.substring(8)).password()).contains("second");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--out=results", "--frames=gs://bucket/a:b@c/*.gz", "run", "--", ""})
  void otherArgumentsAreLeftAlone(String argument) {
    assertThat(Secrets.hide(argument)).isEqualTo(argument);
  }

  @Test
  void aWorkerElsewhereTakesThePasswordFromItsEnvironment() {
    ServerAddress travelled = parse("redis://:***@elsewhere.invalid");
    ServerAddress named = parse("redis://:${CLUB_REDIS}@elsewhere.invalid");
    ServerAddress bare = parse("redis://elsewhere.invalid");
    Map<String, String> environment = Map.of("TOUCHLINE_REDIS_PASSWORD", "a", "CLUB_REDIS", "b");

    assertThat(Secrets.resolve(travelled, environment::get)).contains("a");
    assertThat(Secrets.resolve(named, environment::get)).contains("b");
    assertThat(Secrets.resolve(bare, environment::get)).contains("a");
    assertThat(Secrets.resolve(bare, name -> null)).isEmpty();
    assertThatIllegalStateException()
        .isThrownBy(() -> Secrets.resolve(travelled, name -> null))
        .withMessageContaining("set TOUCHLINE_REDIS_PASSWORD");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          amqp://user:hunter2                       | malformed host or port
          amqp://user:hunter2@                      | no host
          amqp://user:hunter2%@host                 | starts no escape
          ampq://user:hunter2@host                  | no known scheme
          amqp:/user:hunter2@host                   | no known scheme
          redis://:hunter2@host:70000               | port outside
          redis://:hunter2@a,b                      | more than one host
          redis://host?password=hunter2             | secret among its parameters
          redis://host?password=x@hunter2           | secret among its parameters
          kafka://user:hunter2@host/topic           | --kafkaProperties
          mongodb+srv://user:hunter2@host:1/db      | looks up itself
          mongodb://h/d?authMechanismProperties=AWS_SESSION_TOKEN:hunter2 | secret among
          """)
  void aMalformedAddressIsExplainedButNeverQuoted(String text, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Secrets.hide("--option=" + text))
        .withMessageStartingWith("--option ")
        .withMessageContaining(reason)
        .withMessageNotContaining("hunter2")
        .withNoCause();
  }

  @Test
  void whateverSurroundsAPasswordItIsHiddenOrRefusedAndWhatIsPrintedParsesBack()
      throws IOException {
    List<String> schemes =
        List.of("redis", "rediss", "mongodb", "mongodb+srv", "kafka", "amqp", "amqp1s");
    Random random = new Random(1);
    int accepted = 0;
    for (int i = 0; i < 20_000; i++) {
      String text =
          "%s://u%s:%sSECRET%s@host%s"
              .formatted(
                  schemes.get(random.nextInt(schemes.size())),
                  noise(random),
                  noise(random),
                  noise(random),
                  noise(random) + noise(random));
      ServerAddress address;
      try {
        address = parse(text);
      } catch (IllegalArgumentException e) {
        assertThat(e).as(text).hasMessageStartingWith("--x ").hasMessageNotContaining("SECRET");
        continue;
      }
      accepted++;
      assertThat(address + serialised(address)).as(text).doesNotContain("SECRET");
      assertThat(parse(address.toString())).as(text).isEqualTo(address);
    }
    assertThat(accepted).isBetween(2000, 18_000);
  }

  private static String noise(Random random) {
    String[] pieces = {
      "@", ":", "/", "?", "&", "=", "%", "%40", "%2", ",", "[", "]", "[::1]", "#", " ", "\n", "+",
      "*", "***", "${A}", "é", "\0", "a", "1", ":80", "/db", "?q=1", "://"
    };
    StringBuilder noise = new StringBuilder();
    for (int count = random.nextInt(3); count > 0; count--) {
      noise.append(pieces[random.nextInt(pieces.length)]);
    }
    return noise.toString();
  }

  private static String serialised(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toString(ISO_8859_1);
  }
}
