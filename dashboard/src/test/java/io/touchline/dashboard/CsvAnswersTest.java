package io.touchline.dashboard;

import static io.touchline.dashboard.SampleFolder.KICK_OFF;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.dashboard.api.Routes;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Tables;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lists as a spreadsheet asks for them: as CSV, and with no day. */
class CsvAnswersTest {
  private static final LocalDate DAY = KICK_OFF.toLocalDate();
  private static Client client;

  @BeforeAll
  static void serve(@TempDir Path folder) throws Exception {
    SampleFolder sample =
        new SampleFolder(folder)
            .counts("tts", 40)
            .session("7", KICK_OFF, 9)
            .movement("7", KICK_OFF, 9);
    for (int day = -1; day < 7; day++) {
      sample.add(Row.of(Tables.TOP_TOPICS, "007", DAY.plusDays(day), 1L, "＝1+1", 5L + day));
    }
    sample.add(Row.of(Tables.HOT_SEARCHES, DAY.minusDays(1), 1L, "older", 9L));
    long rank = 0;
    for (String query : List.of("球衣", "=1+1", "a;=b, \"c\"")) {
      sample.add(Row.of(Tables.HOT_SEARCHES, DAY, ++rank, query, 9 - rank));
    }
    sample.add(Row.of(Tables.HOT_SEARCHES, LocalDate.of(2099, 1, 1), 1L, "wrong clock", 9L));
    client = new Client(Dashboard.start(sample.open(), Client.ANY_PORT));
  }

  @AfterAll
  static void stop() {
    client.dashboard().close();
  }

  @Test
  void theLatestDayOpensInExcelWithUsersTextAsText() throws Exception {
    var answer = client.get("api/hot_searches?format=csv");

    assertThat(answer.headers().firstValue("Content-Type")).contains("text/csv;charset=utf-8");
    assertThat(answer.body())
        .isEqualTo(
            "\uFEFFday,rank,query,users\r\n2025-03-15,1,球衣,8\r\n2025-03-15,2,'=1+1,7\r\n"
                + "2025-03-15,3,\"a;=b, \"\"c\"\"\",6\r\n");
    assertThat(client.get("api/top_topics?city=007&format=csv").body())
        .endsWith("visitors\r\n007,2025-03-15,1,'＝1+1,5\r\n");
  }

  @Test
  void allPagesComeUnlessALimitIsGiven() throws Exception {
    String counts = "api/counts?counter=tts&from=2025-01-01&to=2025-03-15&format=csv";

    assertThat(client.get(counts).body().lines().distinct().count()).isEqualTo(1 + 40 * 288);
    assertThat(client.get(counts + "&limit=2&columns=count").body())
        .isEqualTo("\uFEFFcount\r\n1\r\n2\r\n");
  }

  @Test
  void anEmptyListKeepsItsHeader() throws Exception {
    assertThat(client.get("api/top_topics?city=none&format=csv").body())
        .isEqualTo("\uFEFFcity,day,rank,topic,visitors\r\n");
  }

  @Test
  void everyListHasAHeaderAndALineForEachItem() throws Exception {
    Map<String, String> values =
        Map.of(
            "field",
            "1",
            "city",
            "007",
            "user",
            SampleFolder.USER,
            "counter",
            "tts",
            "from",
            "2025-03-15",
            "to",
            "2025-03-15",
            "limit",
            "9");
    for (var route : Routes.ALL.stream().filter(one -> !one.name().equals("health")).toList()) {
      String question =
          route.parameters().stream()
              .filter(values::containsKey)
              .map(name -> name + "=" + values.get(name))
              .collect(Collectors.joining("&", "api/" + route.name() + "?", ""));
      int items = client.json(question).get("items").size();

      assertThat(client.get(question + "&format=csv").body())
          .as(question)
          .matches(items == 0 ? "\uFEFF[a-z_,]*\r\n" : "(?s)\uFEFF[a-z][a-z0-9_,]+\r\n.*")
          .hasLineCount(1 + items);
    }
  }
}
