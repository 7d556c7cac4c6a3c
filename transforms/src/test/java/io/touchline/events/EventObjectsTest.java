package io.touchline.events;

import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.events.EventParser.Parsed;
import io.touchline.intake.BadRecord;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventObjectsTest {
  private static final long TIME = 1_742_040_000_000L;
  private static final List<String> TEXTS =
      Arrays.asList(
          null,
          "",
          " \t",
          "\u00a0",
          "a",
          " a ",
          "e\u0301",
          "None",
          "é".repeat(256),
          "x".repeat(257),
          "x".repeat(1001));

  @Test
  void anObjectWithAnyTextInAnyFieldFaresAsItsJsonDoes() {
    for (String text : TEXTS) {
      compare(StreamName.VIEWS, new View(TIME, text, "leeds", "shop"));
      compare(StreamName.VIEWS, new View(TIME, "u1", text, "shop"));
      compare(StreamName.VIEWS, new View(TIME, "u1", "leeds", text));
      compare(StreamName.SEARCHES, new Search(TIME, text, "kit", false));
      compare(StreamName.SEARCHES, new Search(TIME, "u1", text, false));
      compare(StreamName.SEARCHES, new Search(TIME, "u1", text, true));
      compare(StreamName.CALLS, new Call(TIME, text, 1, null));
      compare(StreamName.CALLS, new Call(TIME, "tickets", 1, text));
    }
    for (long count : new long[] {-1, 0, 1_000_000_000, 1_000_000_001, Long.MAX_VALUE}) {
      compare(StreamName.CALLS, new Call(TIME, "tickets", count, null));
    }
  }

  private static void compare(StreamName stream, AppEvent event) {
    RawRecord json = RawRecord.of("file", Reprint.json(event, 0).toString());
    Parsed parsed = ParseEvents.of(stream).newParser().parse(json);
    EventObjects objects = new EventObjects();
    List<String> reasons = new ArrayList<>();
    boolean ignored = false;
    try {
      ignored = !objects.add(event, null);
    } catch (BadRecord e) {
      reasons.add(e.reason());
    }

    assertThat(objects.take()).as("%s", event).isEqualTo(parsed.batch());
    assertThat(ignored).as("%s", event).isEqualTo(parsed.tallies().get(0).ignored() == 1);
    // A parser may add advice on its options.
    assertThat(parsed.rejected())
        .as("%s", event)
        .map(Rejected::reason)
        .zipSatisfy(reasons, (ofParser, ofObject) -> assertThat(ofParser).startsWith(ofObject));
  }
}
