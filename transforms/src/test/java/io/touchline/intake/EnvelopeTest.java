package io.touchline.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class EnvelopeTest {
  private static List<String> stored() throws IOException {
    try (InputStream in = EnvelopeTest.class.getResourceAsStream("envelopes-format-1.jsonl")) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    }
  }

  @Test
  void opensFormatOne() throws IOException {
    RawRecord message =
        RawRecord.message(
            "amqp://broker:5672/?queue=calls",
            1_711_848_600_250L,
            "m-17",
            "{\"counter\":\"语音\"}".getBytes(UTF_8));
    RawRecord row =
        new RawRecord(
            "views.csv",
            null,
            null,
            "time;userKey;cityCode;topicId",
            "2024-03-31 01:30;;021;9".getBytes(UTF_8),
            false);
    RawRecord cut =
        new RawRecord("frames.txt", null, null, null, new byte[] {'1', '6', ' ', -1}, true);

    assertThat(stored().stream().map(Envelope::parse).toList())
        .usingRecursiveComparison()
        .isEqualTo(
            List.of(
                Envelope.of(StreamName.CALLS, message),
                new Envelope(StreamName.VIEWS, "missing field: userKey has no value", row),
                new Envelope(StreamName.FRAMES, "too long: only the start is kept", cut)));
  }

  @Test
  void stillWritesFormatOne() throws IOException {
    assertThat(stored())
        .allSatisfy(line -> assertThat(Envelope.parse(line).toJson()).isEqualTo(line));
  }

  @Test
  void refusesANewerFormat() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Envelope.parse("{\"format\":2,\"stream\":\"views\"}"))
        .withMessageContaining("format 2, written by a newer Touchline");
  }

  @Test
  void anyBytesComeBackAsTheyWere() {
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      byte[] payload = new byte[1 + random.nextInt(i % 2 == 0 ? 4 : 200)];
      random.nextBytes(payload);
      payload[payload.length - 1] = '.';
      String line =
          Envelope.of(StreamName.FRAMES, RawRecord.message("q", 5, null, payload)).toJson();
      assertThat(line).doesNotContain("\n", "\r");
      assertThat(Envelope.parse(line).raw().payload()).isEqualTo(payload);
    }
  }

  @Test
  void anyLineGivesAnEnvelopeOrAReason() throws IOException {
    for (String line : Mutations.of(10_000, stored()).toList()) {
      try {
        assertThat(Envelope.parse(line).toJson()).startsWith("{\"format\":1,");
      } catch (IllegalArgumentException e) {
        assertThat(e.getMessage()).as(line).containsPattern("^not an envelope: |newer Touchline");
      }
    }
  }
}
