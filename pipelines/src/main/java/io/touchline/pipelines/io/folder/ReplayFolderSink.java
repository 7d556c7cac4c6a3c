package io.touchline.pipelines.io.folder;

import io.touchline.intake.StreamName;
import io.touchline.intake.Tally;
import io.touchline.pipelines.columns.AppLayouts;
import io.touchline.pipelines.graph.Account;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Rows;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.graph.StreamDay;
import io.touchline.ranking.CityRanking;
import io.touchline.ranking.HotSearch;
import io.touchline.ranking.TopTopic;
import io.touchline.stores.folder.ShardFile;
import io.touchline.stores.folder.Storage;
import io.touchline.stores.folder.Summary;
import io.touchline.stores.publish.ReplayFolder;
import io.touchline.stores.publish.Staging;
import io.touchline.stores.read.RunTally;
import io.touchline.stores.rows.Layout;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Partition;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * A replay's {@code --out}: it fills the {@link Staging} folder, which is published after the job.
 * The per-second tables are staged in their final files, and other rows where they are made. A
 * receipt for each file goes to the one step that marks the job as whole.
 */
final class ReplayFolderSink extends Sink {

  private final String out;
  private final RunSettings run;
  private final boolean overwrite;

  ReplayFolderSink(String out, RunSettings run, boolean overwrite) {
    super("Stage");
    this.out = out;
    this.run = run;
    this.overwrite = overwrite;
  }

  @Override
  public void check() throws IOException {
    if (!overwrite) {
      new ReplayFolder(BeamStorage.at(out))
          .requireStreams(
              run.talliedStreams().stream().map(StreamName::label).collect(Collectors.toSet()));
    }
  }

  @Override
  public void prepare(Figures figures) throws IOException {
    ReplayFolder folder = new ReplayFolder(BeamStorage.at(out));
    folder.prepare();
    if (overwrite) {
      folder.allowOverwrite();
    }
  }

  @Override
  public boolean holds(StreamName stream) {
    return true;
  }

  @Override
  protected void write(Figures figures) {
    List<Rows<?>> tables = new ArrayList<>(figures.measures());
    figures
        .views()
        .map(views -> views.rankings().apply("TopTopics", CityRanking.toPlaces()))
        .ifPresent(
            places ->
                tables.addAll(
                    withSpares(
                        places, TopTopic::rank, AppLayouts.TOP_TOPICS, Tables.SPARE_TOPICS)));
    figures
        .searches()
        .ifPresent(
            searches -> {
              tables.addAll(
                  withSpares(
                      searches.top().orElseThrow(),
                      HotSearch::rank,
                      AppLayouts.HOT_SEARCHES,
                      Tables.SPARE_SEARCHES));
              tables.add(new Rows<>(searches.histories(), AppLayouts.SEARCH_HISTORY));
              tables.add(new Rows<>(searches.week().orElseThrow(), AppLayouts.SUGGESTIONS));
            });
    figures.calls().ifPresent(calls -> tables.add(new Rows<>(calls.rows(), AppLayouts.COUNTS)));
    List<Table> shapes = tables.stream().map(rows -> rows.layout().table()).toList();

    var asReceipt =
        MapElements.into(TypeDescriptor.of(Receipt.class))
            .via((Account account) -> new Receipt(List.of(), List.of(account), List.of()));
    List<PCollection<Receipt>> receipts = new ArrayList<>();
    tables.forEach(rows -> receipts.add(stage(rows, run.zone())));
    if (run.season() != null) {
      receipts.addAll(new DayAccounts(out, run.season()).stage(figures));
    } else {
      receipts.add(figures.rejected().apply("rejected", ParDo.of(StageLines.rejected(out))));
    }
    if (!figures.events().isEmpty() && run.season() == null) {
      receipts.add(
          StreamDay.ofEvents(figures, "days")
              .apply(
                  "dayReceipts",
                  MapElements.into(TypeDescriptor.of(Receipt.class))
                      .via((StreamDay day) -> new Receipt(List.of(), List.of(), List.of(day)))));
    }
    PCollectionList.of(receipts)
        .and(figures.accounts().apply("accounts", asReceipt))
        // Empty input too must reach the last step.
        .and(figures.getPipeline().apply("start", Create.of(Receipt.NONE)))
        .apply("receipts", Flatten.pCollections())
        .apply("oneKey", WithKeys.of(0))
        .apply("gather", GroupByKey.create())
        .apply("finish", ParDo.of(new Finish(shapes)));
  }

  /** The places up to {@code --topN} as a list's own table, and the others as its spares. */
  private <T> List<Rows<?>> withSpares(
      PCollection<T> places,
      SerializableFunction<T, Integer> rank,
      Layout<T> layout,
      Table spares) {
    int topN = run.topN();
    PCollectionList<T> parts =
        places.apply(
            spares.name() + "/split",
            Partition.of(2, (T place, int two) -> rank.apply(place) <= topN ? 0 : 1));
    return List.of(
        new Rows<>(parts.get(0), layout),
        new Rows<>(parts.get(1), new Layout<>(spares, layout.writer())));
  }

  private <T> PCollection<Receipt> stage(Rows<T> rows, ZoneId zone) {
    return ShardFile.splits(rows.layout().table())
        ? new StageShards<>(out, rows.layout(), zone).stage(rows.values())
        : rows.values().apply(rows.table(), ParDo.of(StageLines.rows(out, rows.layout(), zone)));
  }

  private final class Finish extends DoFn<KV<Integer, Iterable<Receipt>>, Void> {
    private final List<Table> tables;

    Finish(List<Table> tables) {
      this.tables = tables;
    }

    @ProcessElement
    public void process(@Element KV<Integer, Iterable<Receipt>> all) throws IOException {
      List<String> shards = new ArrayList<>();
      Map<StreamName, Account> accounts = new EnumMap<>(StreamName.class);
      run.talliedStreams().forEach(stream -> accounts.put(stream, Account.of(Tally.empty(stream))));
      Set<StreamDay> days = new HashSet<>();
      for (Receipt receipt : all.getValue()) {
        days.addAll(receipt.days());
        shards.addAll(receipt.shards());
        receipt.accounts().forEach(account -> accounts.put(account.tally().stream(), account));
      }
      List<RunTally> tallies = accounts.values().stream().map(one -> one.stored(run)).toList();
      Map<String, List<String>> daysByStream =
          days.stream()
              .sorted(Comparator.comparing(StreamDay::day))
              .collect(
                  Collectors.groupingBy(
                      one -> one.stream().label(),
                      Collectors.mapping(one -> one.day().toString(), Collectors.toList())));
      Storage storage = BeamStorage.at(out);
      Optional<String> refusal = run.maxRejected().refusal(accounts.values());
      if (refusal.isPresent()) {
        Staging.refuse(storage, refusal.get());
      }
      Staging.finish(
          storage, shards, new Summary(tallies, List.of(), run.byOption(), tables, daysByStream));
    }
  }
}
