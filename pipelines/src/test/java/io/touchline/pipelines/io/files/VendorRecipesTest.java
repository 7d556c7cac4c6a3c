package io.touchline.pipelines.io.files;

import static io.touchline.intake.StreamName.APP_EVENTS;
import static io.touchline.intake.StreamName.CALLS;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.events.Call;
import io.touchline.events.EventBatch;
import io.touchline.events.EventParser;
import io.touchline.events.Search;
import io.touchline.events.View;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.options.InputOptions;
import io.touchline.pipelines.options.Parsers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads a sample of each system's export with the options that the manual gives for it. */
class VendorRecipesTest {
  private static final long TIME = 1_742_050_800_000L;

  @TempDir Path root;

  static List<Arguments> samples() {
    return List.of(
        Arguments.of(
            "Segment",
            """
            {'batch': [
              {'type':'identify','userId':'7','traits':{'email':'a@example.com'},'timestamp':'2025-03-15T15:00:00.000Z'},
              {'type':'track','event':'Topic Viewed','userId':'7','anonymousId':null,'timestamp':'2025-03-15T15:00:00.000Z',
               'originalTimestamp':'2025-03-15T14:59:58.000Z','context':{'location':{'city':'Leeds'}},'properties':{'topicId':'/kit'}},
              {'type':'track','event':'Products Searched','userId':'7','timestamp':'2025-03-15T15:00:00.000Z','properties':{'query':'scarf'}}
            ], 'context': {'library':{'name':'analytics-java'}}, 'sentAt':'2025-03-15T15:00:01.000Z'}
            """),
        Arguments.of(
            "Snowplow",
            """
            {'event':'page_ping','event_name':'page_ping','derived_tstamp':'2025-03-15T15:00:00.000Z','domain_userid':'7','geo_city':'Leeds','page_urlpath':'/'}
            {'event':'page_view','event_name':'page_view','derived_tstamp':'2025-03-15T15:00:00.000Z','user_id':null,'domain_userid':'7','geo_city':'Leeds','page_urlpath':'/kit','contexts_com_snowplowanalytics_snowplow_web_page_1':[{'id':'p'}]}
            {'event':'unstruct','event_name':'site_search','derived_tstamp':'2025-03-15T15:00:00.000Z','domain_userid':'7','unstruct_event_com_snowplowanalytics_snowplow_site_search_1':{'terms':['scarf'],'totalResults':3}}
            """),
        Arguments.of(
            "Amplitude",
            """
            {'event_type':'session_start','event_time':'2025-03-15 15:00:00.000000','amplitude_id':7,'event_properties':{}}
            {'event_type':'Topic Viewed','event_time':'2025-03-15 15:00:00.000000','amplitude_id':7,'user_id':null,'city':'Leeds','event_properties':{'topicId':'/kit'},'user_properties':{'city':'York'}}
            {'event_type':'Searched','event_time':'2025-03-15 15:00:00','amplitude_id':7,'city':null,'event_properties':{'query':'scarf'}}
            """),
        Arguments.of(
            "GA4",
            """
            {'event_timestamp':'1742050800000123','event_name':'purchase','event_params':[],'user_pseudo_id':'7','items':[{'item_id':'k'}]}
            {'event_date':'20250315','event_timestamp':'1742050800000123','event_name':'page_view','event_params':[{'key':'ga_session_id','value':{'int_value':'17'}},{'key':'page_title','value':{'string_value':'/kit'}}],'user_pseudo_id':'7','geo':{'city':'Leeds'},'items':[]}
            {'event_timestamp':1742050800000123,'event_name':'view_search_results','event_params':[{'key':'search_term','value':{'string_value':'scarf','int_value':null}}],'user_pseudo_id':'7'}
            """));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  void anExportGivesItsViewAndItsSearch(String system, String sample) throws IOException {
    List<EventBatch> batches = read(system, APP_EVENTS, sample);
    assertThat(batches)
        .flatMap(EventBatch::views)
        .containsExactly(new View(TIME, "7", "Leeds", "/kit"));
    assertThat(batches)
        .flatMap(EventBatch::searches)
        .containsExactly(new Search(TIME, "7", "scarf", false));
  }

  @Test
  void anAccessLogGivesCalls() throws IOException {
    String log = "{'time_local':'15/Mar/2025:16:00:00 +0100','uri':'/api','request_id':'f0'}";
    assertThat(read("nginx", CALLS, log))
        .flatMap(EventBatch::calls)
        .containsExactly(new Call(TIME, "/api", 1, "f0"));
  }

  /** In a zone that is not UTC, and with no record rejected. */
  private List<EventBatch> read(String system, StreamName stream, String sample)
      throws IOException {
    String manual = Files.readString(Path.of("../docs/events.md"));
    String recipe = manual.split("(?m)^# " + system + ":.*\n", 2)[1].split("\n\n|```", 2)[0];
    List<String> options =
        Pattern.compile("--\\w+=('[^']*'|\\S+)")
            .matcher(recipe)
            .results()
            .map(found -> found.group().replace("'", ""))
            .toList();
    assertThat(options.get(0)).startsWith("--" + stream.label() + "=");
    Parsers parsers =
        Parsers.of(
            PipelineOptionsFactory.fromArgs(options.stream().skip(1).toArray(String[]::new))
                .as(InputOptions.class),
            ZoneId.of("Asia/Shanghai"));

    List<EventParser.Parsed> parsed = new ArrayList<>();
    ReadFiles.of(stream, new Folder(root).write("export", sample.replace('\'', '"')), parsers)
        .forEachRecord(raw -> parsed.add(parsers.eventParser(stream).parse(raw)));
    assertThat(parsed).flatMap(EventParser.Parsed::rejected).isEmpty();
    return parsed.stream().map(EventParser.Parsed::batch).toList();
  }
}
