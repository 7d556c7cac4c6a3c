package io.touchline.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.touchline.intake.BadRecord;
import io.touchline.intake.Limits;
import io.touchline.intake.Mutations;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final TimeParser TIMES = TimeParser.in(BERLIN);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-03-31T01:30:00Z                     | 2024-03-31T01:30:00Z
          2024-03-31 01:30:00                      | 2024-03-31T00:30:00Z
          2024/03/31 01:30:00                      | 2024-03-31T00:30:00Z
          2024/7/1 9:05                            | 2024-07-01T07:05:00Z
          2024.07.01 9:05:01 PM                    | 2024-07-01T19:05:01Z
          2024-07-01 12:05 am                      | 2024-06-30T22:05:00Z
          2024-03-31                               | 2024-03-30T23:00:00Z
          2024-03-31t01:30:00.1239999z             | 2024-03-31T01:30:00.123Z
          2024-03-31 01:30:00,5 +0530              | 2024-03-30T20:00:00.500Z
          2024-03-31T01:30-03                      | 2024-03-31T04:30:00Z
          2024-03-31 01:30:00 UTC                  | 2024-03-31T01:30:00Z
          2024-03-31 01:30:00 GMT+8                | 2024-03-30T17:30:00Z
          2024-03-31T01:30+08:00[Asia/Shanghai]    | 2024-03-30T17:30:00Z
          2024-03-31T01:30:00-00:00                | 2024-03-31T01:30:00Z
          2024-03-31T01:30:00.1239999999Z          | 2024-03-31T01:30:00.123Z
          20240331T013000Z                         | 2024-03-31T01:30:00Z
          2024-03-31 02:30                         | 2024-03-31T01:30:00Z
          2024-10-27 02:30                         | 2024-10-27T00:30:00Z
          1711848600                               | 2024-03-31T01:30:00Z
          1711848600250                            | 2024-03-31T01:30:00.250Z
          1711848600.25                            | 2024-03-31T01:30:00.250Z
          1711848600,25                            | 2024-03-31T01:30:00.250Z
          1.7118486E9                              | 2024-03-31T01:30:00Z
          804571201000                             | 1995-07-01T04:00:01Z
          1711848600250999                         | 2024-03-31T01:30:00.250Z
          1711848600250999999                      | 2024-03-31T01:30:00.250Z
          804571201000000000                       | 1995-07-01T04:00:01Z
          15.03.2025                               | 2025-03-14T23:00:00Z
          15/03/2025 16:00:00.25                   | 2025-03-15T15:00:00.250Z
          3/15/25, 4:00 PM                         | 2025-03-15T15:00:00Z
          03/03/2025 16:00                         | 2025-03-03T15:00:00Z
          16-09-1997                               | 1997-09-15T22:00:00Z
          5 Mar 2025 16:00                         | 2025-03-05T15:00:00Z
          16-SEP-97                                | 1997-09-15T22:00:00Z
          March 5, 2025 4:00 pm                    | 2025-03-05T15:00:00Z
          Sat, 15 Mar 2025 15:00:00 GMT            | 2025-03-15T15:00:00Z
          15/Mar/2025:15:00:00 +0000               | 2025-03-15T15:00:00Z
          """)
  void readsTheFormsThatPeopleWrite(String text, Instant meant) {
    assertThat(TIMES.parse(text)).isEqualTo(meant.toEpochMilli());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          03/04/2024           | ambiguous         | --timeFormat=dd/MM/yyyy
          01.03.2024 01:30     | ambiguous         | --timeFormat=dd.MM.yyyy
          15/03/25             | ambiguous         | =dd/MM/yy or --timeFormat=yy/MM/dd
          31/02/2025           | bad time          | 31/02/2025
          15 Mai 2025          | bad time          | --timeFormat
          2023-02-29 10:00     | bad time          | 2023-02-29
          2024-03-31 25:00     | bad time          | 25:00
          2016-12-31T23:59:60Z | bad time          | 59:60
          2024-03-31 01:30 EST | bad time          | --timeFormat
          1.71185E+12          | bad time          | in full
          yesterday            | bad time          | yesterday
          9999-01-01T00:00:00Z | time out of range | 1980 to 2099
          0                    | time out of range | 1980 to 2099
          20240331             | time out of range | 20240331
          45382.0625           | time out of range | --timeFormat=excel
          20240331013000123    | time out of range | 1980 to 2099
          """)
  void refusesWhatItWouldHaveToGuess(String text, String kind, String advice) {
    assertThatThrownBy(() -> TIMES.parse(text))
        .isInstanceOf(BadRecord.class)
        .hasMessageStartingWith(kind + ":")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          dd/MM/yyyy             | 03/04/2024              | 2024-04-02T22:00:00Z
          MM/dd/yyyy             | 3/4/2024 8:26           | 2024-03-04T07:26:00Z
          dd/MM/yyyy             | 03/04/2024 08:26:10.5Z  | 2024-04-03T08:26:10.500Z
          dd/MM/yyyy HH:mm       | 03/04/2024 08:26:10     | 2024-04-03T06:26:10Z
          M/d/yy h:mm a          | 3/4/24 1:05 pm          | 2024-03-04T12:05:00Z
          dd/MMM/yyyy:HH:mm:ss Z | 01/Jul/1995:00:00:01 -0400 | 1995-07-01T04:00:01Z
          yyyyMMddHHmmss         | 20240331013000          | 2024-03-31T00:30:00Z
          dd/MM/yyyy             | 2024-03-31T01:30:00Z    | 2024-03-31T01:30:00Z
          yyMMddHHmmss           | 970916105432            | 1997-09-16T08:54:32Z
          excel                  | 45731.4                 | 2025-03-15T08:36:00Z
          Excel                  | 45839,50000115741       | 2025-07-01T10:00:00.100Z
          excel                  | 45731                   | 2025-03-14T23:00:00Z
          excel                  | 15.03.2025              | 2025-03-14T23:00:00Z
          yyyyMMdd               | 1711848600              | 2024-03-31T01:30:00Z
          """)
  void aPatternSettlesOtherFormsAndLeavesTheUsualOnes(String pattern, String text, Instant meant) {
    TimeParser onAWorker = SerializableUtils.clone(TIMES.withFormat(pattern));
    assertThat(onAWorker.parse(text)).isEqualTo(meant.toEpochMilli());
  }

  @Test
  void aDateThatDoesNotFitThePatternIsNotRolledOver() {
    assertThatThrownBy(() -> TIMES.withFormat("MM/dd/yyyy").parse("25/03/2024"))
        .hasMessageContaining("--timeFormat=MM/dd/yyyy");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dd/mm/yyyy",
        "DD/MM/YYYY",
        "dd/MM/yyyy hh:mm",
        "dd/MM/yyyy HH:MM",
        "%d/%m/%Y",
        "{"
      })
  void refusesAPatternThatWouldMisread(String pattern) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TIMES.withFormat(pattern))
        .withMessageStartingWith("--timeFormat=" + pattern);
  }

  @Test
  void anyTextGivesATimeInRangeOrAReasonAndAgreesWithTheJdk() {
    List<String> samples =
        List.of(
            "2024-03-31T01:30:00.250+05:30", "2024-10-27T02:30:15", "1711848600.25", "3/4/2024");
    List<TimeParser> parsers = List.of(TIMES, TIMES.withFormat("d/M/yyyy"));
    for (String text : Mutations.of(20_000, samples).toList()) {
      Optional<Long> jdk = byTheJdk(text);
      for (TimeParser times : parsers) {
        try {
          long millis = times.parse(text);
          assertThat(millis).isBetween(Limits.EARLIEST_MILLIS, Limits.END_MILLIS - 1);
          assertThat(millis).as(text).isEqualTo(jdk.orElse(millis));
        } catch (BadRecord e) {
          assertThat(e.reason()).as(text).matches("(bad time|ambiguous|time out of range): .+");
        }
      }
    }
  }

  private static Optional<Long> byTheJdk(String text) {
    try {
      Instant time =
          text.contains("+")
              ? OffsetDateTime.parse(text).toInstant()
              : LocalDateTime.parse(text).atZone(BERLIN).toInstant();
      return Optional.of(time.toEpochMilli());
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  @Test
  void aYearOfTwoDigitsIsNeverFarAhead() {
    int ahead = (Year.now(BERLIN).getValue() + 3) % 100;
    assertThatThrownBy(() -> TIMES.withFormat("dd/MM/yy").parse("15/03/" + ahead))
        .hasMessageStartingWith("time out of range");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-03-31T01:30:15.250Z",
        "2024-03-31T01:30:59.123456+05:30",
        "2024-10-27 02:59:59",
        "2024-03-31 01:30:15,5 PM",
        "2016-12-31T23:59:50.5Z",
        "2024-3-31 1:30+01:30"
      })
  void aTimeIsReadTheSameWhateverCameBeforeIt(String sample) {
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      char[] other = sample.toCharArray();
      for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
        int at = i % 4 == 0 ? random.nextInt(other.length) : 16 + random.nextInt(other.length - 16);
        other[at] = "01234567890123456789/:.,Z+ ?é".charAt(random.nextInt(29));
      }
      TimeParser used = TimeParser.in(BERLIN);
      used.parse(sample);
      used.parse(sample);
      String text = new String(other);
      assertThat(outcomeOf(used, text)).as(text).isEqualTo(outcomeOf(TimeParser.in(BERLIN), text));
    }
  }

  private static Object outcomeOf(TimeParser times, String text) {
    try {
      return times.parse(text);
    } catch (BadRecord e) {
      return e.reason();
    }
  }
}
