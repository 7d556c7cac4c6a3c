package io.touchline.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.intake.Mutations;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JsonCellsTest {
  private final RecordCells cells = new RecordCells();
  private final JsonCells json = new JsonCells(cells, new JsonPaths(List.of()));

  private List<String> members() {
    return IntStream.range(0, cells.size())
        .mapToObj(cell -> json.names().get(cell) + "=" + cells.text(cell))
        .toList();
  }

  @Test
  void theFastReaderTakesOnlyWhatJacksonTakesAndReadsItTheSame() {
    List<String> samples =
        List.of("{\"time\":1711848600,\"userKey\":\"é 7\"}", " { \"a\" : \"\" , \"b\" : 0 } ");
    int taken = 0;
    for (String line : Mutations.of(20_000, samples).toList()) {
      byte[] bytes = line.getBytes(UTF_8);
      if (json.readPlain(bytes, 0, bytes.length)) {
        List<String> fast = members();
        json.readAny(bytes, 0, bytes.length);
        assertThat(fast).as(line).isEqualTo(members());
        taken++;
      }
    }
    assertThat(taken).isGreaterThan(5000);
  }

  @Test
  void anObjectIsReadTheSameWhateverCameBeforeIt() {
    String sample = "{\"time\":1711848600,\"userKey\":\"a rather long é 7\", \"b\" : \"\"}";
    for (String line : Mutations.of(10_000, List.of(sample)).toList()) {
      outcomeOf("{}");
      Object alone = outcomeOf(line);
      outcomeOf(sample);
      assertThat(outcomeOf(line)).as(line).isEqualTo(alone);
    }
  }

  @Test
  void aLineThatIsReadInOnePassIsReadAsItWouldBeAlone() {
    String sample = "{\"time\":1711848600,\"userKey\":\"a rather long 7\", \"b\" : \"\"}";
    int taken = 0;
    for (String text : Mutations.of(10_000, List.of(sample, sample + "\n" + sample)).toList()) {
      outcomeOf(sample);
      int end = json.readLikeTheLast(text.getBytes(UTF_8), 0);
      if (end >= 0) {
        List<String> fast = members();
        String line = text.split("\n", -1)[0];
        assertThat(end).as(text).isEqualTo(line.length());
        json.readAny(line.getBytes(UTF_8), 0, end);
        assertThat(fast).as(text).isEqualTo(members());
        taken++;
      }
    }
    assertThat(taken).isGreaterThan(500);
    outcomeOf(sample);
    byte[] notUtf8 = sample.replace("long", "é").getBytes(ISO_8859_1);
    assertThat(json.readLikeTheLast(notUtf8, 0)).isNegative();
    byte[] tooLong = sample.replace("long", "o".repeat(Limits.RECORD_BYTES)).getBytes(UTF_8);
    assertThat(json.readLikeTheLast(tooLong, 0)).isNegative();
  }

  private Object outcomeOf(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    try {
      json.read(bytes, 0, bytes.length);
      return members();
    } catch (BadRecord e) {
      return e.reason();
    }
  }

  @Test
  void theFastNumberReaderAgreesWithTheJdk() {
    int taken = 0;
    for (String text :
        Mutations.of(20_000, List.of("-12.345678", "0.1", "123456789012345")).toList()) {
      cells.clear();
      cells.add(text);
      try {
        double read = cells.number(0, "x", false);
        assertThat(read + 0.0).as(text).isEqualTo(Double.parseDouble(cells.text(0)) + 0.0);
        taken++;
      } catch (BadRecord e) {
        assertThat(e.reason()).startsWith("bad number: x is ");
      }
    }
    assertThat(taken).isGreaterThan(5000);
  }
}
