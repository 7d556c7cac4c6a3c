package io.touchline.dashboard;

import static io.touchline.dashboard.SampleFolder.KICK_OFF;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.ParseOptions;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import io.touchline.dashboard.api.Routes;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadApiTest {
  private static final String HOUR = "from=2025-03-15T14:00:00Z&to=2025-03-15T15:00:00Z";
  private static Client client;

  @BeforeAll
  static void serve(@TempDir Path folder) throws Exception {
    SampleFolder sample = new SampleFolder(folder).counts("tts", 10);
    for (String tag : List.of("7", "9")) {
      sample.session(tag, KICK_OFF, 400).movement(tag, KICK_OFF, 400);
    }
    for (long rank = 1; rank <= 5; rank++) {
      sample.add(
          Row.of(Tables.TOP_TOPICS, "007", KICK_OFF.toLocalDate(), rank, "t" + rank, 9 - rank));
    }
    client = new Client(Dashboard.start(sample.open(), Client.ANY_PORT));
  }

  @AfterAll
  static void stop() {
    client.dashboard().close();
  }

  @Test
  void rowsCarryTheColumnsAndTheOffsetOfTheFile() throws Exception {
    assertThat(client.get("api/sessions?tag=9&columns=tag,start,distance_m").body())
        .isEqualTo(
            "{\"items\":[{\"tag\":\"9\",\"start\":\"2025-03-15T15:00:00+01:00\","
                + "\"distance_m\":1000.25}],\"next\":null,\"incomplete\":[]}");
  }

  @Test
  void rowsCanBeAskedForByPlayer() throws Exception {
    for (String route : List.of("sessions?", "totals?", "totals?days=7&")) {
      assertThat(client.get("api/" + route + "player=Home%209&columns=tag").body())
          .startsWith("{\"items\":[{\"tag\":\"9\"}],");
    }
  }

  @Test
  void loadCanBeAskedForByPlayerMeasureAndDay() throws Exception {
    String question = "api/load?player=Home%209&measure=distance_m&columns=day,acute&";
    assertThat(client.json(question + "days=7").get("items"))
        .hasToString("[{\"day\":\"2025-03-15\",\"acute\":1000.25}]");
    assertThat(client.json(question + "until=2025-03-14").get("items")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "seconds?field=1&" + HOUR + ", 100, 800",
    "seconds?limit=333&field=1&tag=9&" + HOUR + ", 333, 400",
    "top_topics?city=007&day=2025-03-15&limit=2, 2, 5"
  })
  void pagesAreBoundedAndTogetherHoldEveryRowOnce(String question, int page, int rows)
      throws Exception {
    JsonNode answer = client.json("api/" + question);
    assertThat(answer.get("items")).hasSize(page);
    List<JsonNode> all = new ArrayList<>();
    answer.get("items").forEach(all::add);
    while (answer.hasNonNull("next")) {
      answer = client.json("api/" + question + "&cursor=" + answer.get("next").asText());
      answer.get("items").forEach(all::add);
    }
    assertThat(all).hasSize(rows).doesNotHaveDuplicates();
  }

  @Test
  void countsDefaultToTheLastSevenDaysInOrderWithBothEnds() throws Exception {
    List<String> times = client.json("api/counts?counter=tts&limit=10000").findValuesAsText("time");
    assertThat(times)
        .isSorted()
        .hasSize(7 * 288 + 1)
        .startsWith("2025-03-09T00:00:00+01:00")
        .endsWith("2025-03-16T00:00:00+01:00");
  }

  @Test
  void anOffsetMayBeTypedWithABarePlusSign() throws Exception {
    String instant = "2025-03-15T12:00:00+01:00";
    assertThat(
            client
                .json("api/counts?counter=tts&from=" + instant + "&to=" + instant)
                .findValuesAsText("count"))
        .containsExactly("144");
  }

  @Test
  void aBareDayIsTakenWholeInTheResultsZone() throws Exception {
    String day = "limit=10000&from=2025-03-14&to=2025-03-14";
    assertThat(client.json("api/counts?counter=tts&" + day).findValuesAsText("time"))
        .hasSize(288)
        .startsWith("2025-03-14T00:05:00+01:00")
        .endsWith("2025-03-15T00:00:00+01:00");
    assertThat(client.json("api/sessions?" + day).get("items")).isEmpty();
    assertThat(client.json("api/seconds?field=1&" + day.replace("14", "15")).get("items"))
        .hasSize(800);
  }

  @Test
  void theZoneIsNamedAsBrowsersKnowIt() throws Exception {
    assertThat(client.json("api/health").get("time_zone").asText()).isEqualTo("+01:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sessions?limit=10001 | a page holds 1 to 10000",
        "sessions?limit=0 | a page holds 1 to 10000",
        "sessions?limit=99999999999999999999 | is not from 1 to 10000",
        "sessions?cursor=nonsense | the cursor is not one that a page gave",
        "sessions?coach=7 | sessions has no parameter coach",
        "sessions?tag=7&tag=9 | give tag one value",
        "sessions?from=yesterday | from=yesterday is not a time with its offset",
        "sessions?from=%2B999999999-01-01T00:00:00Z | is not a time with its offset",
        "sessions?from=2025-03-16T00:00:00Z&to=2025-03-15T00:00:00Z | before its start",
        "seconds?field=1 | seconds needs the parameter from",
        "seconds?field=1&from=2025-03-15T00:00:00Z&to=2025-03-16T00:00:01Z | 24 hours at most",
        "counts?counter=tts&from=2025-01-01T00:00:00Z&to=9999-01-01T00:00:00Z | 92 days at most",
        "top_topics?city=007&day=2025-02-30 | day=2025-02-30 is not a day",
        "cities?format=xlsx | format=xlsx is neither json nor csv",
        "load?measure=steps | measure=steps is none of",
        "load?until=Monday | until=Monday is not a day",
        "session_loads?days=0 | give days from 1 to 9999",
        "history?user= | history needs the parameter user"
      })
  void aWrongQuestionIsRefusedWithItsCause(String question, String cause) throws Exception {
    assertThat(client.get("api/" + question).statusCode()).isEqualTo(400);
    assertThat(client.json("api/" + question).get("error").asText()).contains(cause);
  }

  @Test
  void aStoreThatCannotBeReadIsAnOutageAndNotAnEmptyAnswer(@TempDir Path folder) throws Exception {
    try (Dashboard dashboard = Dashboard.start(new SampleFolder(folder).open(), Client.ANY_PORT)) {
      Files.delete(folder.resolve("summary.json"));
      var answer = new Client(dashboard).get("api/sessions");
      assertThat(answer.statusCode()).isEqualTo(503);
      assertThat(answer.body()).contains("no summary.json").doesNotContain("Exception");
    }
  }

  @Test
  void theDescriptionNamesExactlyTheRoutesAndTheirParameters() throws Exception {
    OpenAPI description = description();
    assertThat(description.getPaths().keySet())
        .containsExactlyElementsOf(
            Routes.ALL.stream().map(route -> "/api/" + route.name()).toList());
    for (var route : Routes.ALL) {
      assertThat(description.getPaths().get("/api/" + route.name()).getGet().getParameters())
          .extracting(Parameter::getName)
          .containsExactlyInAnyOrderElementsOf(route.parameters());
    }
  }

  @Test
  void eachRouteNeedsWhatItsDescriptionRequiresAndAnswersInTheShapeGiven() throws Exception {
    Map<String, String> samples =
        Map.of("day", "2025-03-15", "from", "2025-03-15T14:00:00Z", "to", "2025-03-15T15:00:00Z");
    for (var path : description().getPaths().entrySet()) {
      List<String> required =
          path.getValue().getGet().getParameters().stream()
              .filter(Parameter::getRequired)
              .map(it -> it.getName() + "=" + samples.getOrDefault(it.getName(), "1"))
              .toList();
      String whole = path.getKey() + "?" + String.join("&", required);
      assertThat(client.get(whole).statusCode()).as(whole).isEqualTo(200);
      for (String one : required) {
        assertThat(client.get(whole.replace(one, "")).statusCode()).as(one).isEqualTo(400);
      }
      var body = path.getValue().getGet().getResponses().get("200").getContent();
      assertShape(client.json(whole), body.get("application/json").getSchema());
    }
  }

  private static void assertShape(JsonNode value, Schema<?> schema) {
    if (value.isArray()) {
      value.forEach(item -> assertShape(item, schema.getItems()));
    } else if (schema.getProperties() != null) {
      assertThat(value.fieldNames())
          .toIterable()
          .containsExactlyInAnyOrderElementsOf(schema.getProperties().keySet());
      schema.getProperties().forEach((name, part) -> assertShape(value.get(name), part));
    }
  }

  private static OpenAPI description() throws Exception {
    ParseOptions options = new ParseOptions();
    options.setResolve(true);
    options.setResolveFully(true);
    SwaggerParseResult parsed =
        new OpenAPIV3Parser().readContents(client.get("openapi.json").body(), null, options);
    assertThat(parsed.getMessages()).isEmpty();
    parsed.getOpenAPI().getPaths().keySet().removeIf(path -> !path.matches("/api/(?!edit/).*"));
    return parsed.getOpenAPI();
  }
}
