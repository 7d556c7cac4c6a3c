package io.touchline.pipelines.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.formats.Columns;
import io.touchline.formats.CsvRow;
import io.touchline.formats.CsvSheet;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The titles of topics by their ids, from a CSV file with the columns topic and title. */
record TopicTitles(Map<String, String> byId) implements Serializable {
  private static final Columns COLUMNS =
      Columns.of("topic", "title")
          .withAlias("topic", "topicId", "id")
          .withAlias("title", "topicTitle", "name");

  static FollowedFile<TopicTitles> follow(String path) {
    return new FollowedFile<>("--topicTitles", path, new Sheet(path));
  }

  private record Sheet(String path) implements FollowedFile.Reader<TopicTitles> {
    @Override
    public TopicTitles read(String text, Consumer<String> faults) {
      Map<String, String> byId = new HashMap<>();
      for (CsvRow row : new CsvSheet(path, text.getBytes(UTF_8), UTF_8, COLUMNS).rows()) {
        if (row.has("title")) {
          String title = row.words("title");
          if (!byId.computeIfAbsent(row.text("topic"), first -> title).equals(title)) {
            faults.accept("line " + row.line() + " gives a second title to " + row.text("topic"));
          }
        }
      }
      return new TopicTitles(byId);
    }

    /** A title that is being written may be cut short, so the earlier one stands. */
    @Override
    public TopicTitles meanwhile(TopicTitles before, TopicTitles part) {
      Map<String, String> both = new HashMap<>(part.byId());
      both.putAll(before.byId());
      return new TopicTitles(both);
    }
  }
}
