package io.touchline.pipelines.lists;

import io.touchline.stores.read.ForwardingResults;
import io.touchline.stores.read.QueryPrefix;
import io.touchline.stores.read.Results;
import io.touchline.stores.rows.Column;
import io.touchline.stores.rows.Row;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store's results without what is blocked, and with the topics' titles. */
public final class ShownResults extends ForwardingResults {
  private static final Table TITLED =
      new Table(
          Tables.TOP_TOPICS.name(),
          Stream.concat(Tables.TOP_TOPICS.columns().stream(), Stream.of(Column.text("title")))
              .toList(),
          Tables.TOP_TOPICS.keyColumns());

  private final Supplier<Blocklist> blocklist;
  private final @Nullable FollowedFile<TopicTitles> titles;

  private ShownResults(
      Results stored, @Nullable String blocklistPath, @Nullable String titlesPath) {
    super(stored);
    Blocklist none = Blocklist.parse("", fault -> {});
    blocklist = blocklistPath == null ? () -> none : Blocklist.follow(blocklistPath)::now;
    titles = titlesPath == null ? null : TopicTitles.follow(titlesPath);
  }

  /** Takes the values of {@code --blocklist} and {@code --topicTitles}, and follows their files. */
  public static Results of(Results stored, @Nullable String blocklist, @Nullable String titles) {
    return blocklist == null && titles == null
        ? stored
        : new ShownResults(stored, blocklist, titles);
  }

  /** Finds a mistake in a run's {@code --topicTitles} before its job, and not at its report. */
  public static void checkTitles(@Nullable String path, boolean live) {
    if (path != null && live) {
      throw new IllegalArgumentException(
          "--topicTitles is for a replay's report, and a live run has none; give it to touchline serve");
    } else if (path != null) {
      var unused = TopicTitles.follow(path);
    }
  }

  @Override
  public List<Row> topTopics(String city, LocalDate day, int most) {
    Blocklist blocked = blocklist.get();
    Map<String, String> byId = titles == null ? Map.of() : titles.now().byId();
    List<Row> rows =
        refilled(
            most,
            places -> super.topTopics(city, day, places),
            () -> spareTopics(city, day),
            row ->
                !blocked.blocksTopic(row.text("topic"))
                    && !blocked.blocksText(byId.getOrDefault(row.text("topic"), "")));
    return titles == null ? rows : rows.stream().map(row -> titled(row, byId)).toList();
  }

  @Override
  public List<Row> hotSearches(LocalDate day, int most) {
    return refilled(
        most, places -> super.hotSearches(day, places), () -> spareSearches(day), shownQuery());
  }

  @Override
  public List<Row> history(String user) {
    return ranked(super.history(user).stream().filter(shownQuery()).toList());
  }

  @Override
  public Stream<String> suggestions(QueryPrefix prefix) {
    return super.suggestions(prefix).filter(Predicate.not(blocklist.get()::blocksQuery));
  }

  private Predicate<Row> shownQuery() {
    Blocklist blocked = blocklist.get();
    return row -> !blocked.blocksQuery(row.text("query"));
  }

  /** As many places as the store would give with nothing blocked, while it has others to give. */
  private static List<Row> refilled(
      int most, IntFunction<List<Row>> first, Supplier<List<Row>> spares, Predicate<Row> shown) {
    for (int asked = most; ; asked = (int) Math.min(4L * asked, Integer.MAX_VALUE)) {
      List<Row> stored = first.apply(asked);
      int wanted = Math.min(most, stored.size());
      List<Row> rows = new ArrayList<>(stored.stream().filter(shown).limit(wanted).toList());
      if (rows.size() < wanted && stored.size() == asked) {
        continue;
      } else if (rows.size() < wanted) {
        spares.get().stream().filter(shown).limit(wanted - rows.size()).forEach(rows::add);
      }
      return ranked(rows);
    }
  }

  private static List<Row> ranked(List<Row> rows) {
    List<Row> ranked = new ArrayList<>();
    for (Row row : rows) {
      List<@Nullable Object> cells = new ArrayList<>(row.values());
      cells.set(row.table().indexOf("rank"), ranked.size() + 1L);
      ranked.add(new Row(row.table(), cells));
    }
    return ranked;
  }

  private static Row titled(Row row, Map<String, String> byId) {
    List<@Nullable Object> cells = new ArrayList<>(row.values());
    cells.add(byId.get(row.text("topic")));
    return new Row(TITLED, cells);
  }
}
