package io.touchline.pipelines.io.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.coding.RecordCoder;
import io.touchline.pipelines.graph.Rows;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.stores.csv.ByteBuilder;
import io.touchline.stores.csv.CsvCells;
import io.touchline.stores.csv.CsvRows;
import io.touchline.stores.csv.Line;
import io.touchline.stores.people.Forgotten;
import io.touchline.stores.publish.LiveFolder;
import io.touchline.stores.publish.LiveFolder.FieldSpan;
import io.touchline.stores.rows.Cells;
import io.touchline.stores.rows.Layout;
import io.touchline.stores.rows.Table;
import java.io.IOException;
import java.io.Serializable;
import java.nio.LongBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerMap;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A live run's per-second rows, gathered by field for a moment and then put into their shards. A
 * row replaces the one of its key, so a crash repeats none.
 */
record LiveSeconds<T>(String out, Layout<T> layout, ZoneId zone, ForgetWatch forgotten)
    implements Serializable {
  private static final Duration WAIT = Duration.standardSeconds(2);

  /** Each write to an object store fetches a shard and sends it again, so those are fewer. */
  private static final Duration OBJECT_STORE_WAIT = Duration.standardMinutes(1);

  /** A shard's parts are joined when it has had no row for so long. */
  private static final Duration QUIET = Duration.standardSeconds(15);

  private static final int MOST_WAITING_ROWS = 30_000;

  /**
   * Rows as CSV. The header lets a release with other columns read them from a checkpoint.
   *
   * @param rows those of state format 1, which has none of the components that follow
   * @param text the rows of one shard
   * @param revisions {@link Cells#version} of each row in turn, as two numbers
   */
  record Waiting(
      String header,
      List<Revision> rows,
      long shardMillis,
      byte @Nullable [] text,
      long @Nullable [] revisions) {
    int size() {
      return revisions == null ? rows.size() : revisions.length / 2;
    }

    void addTo(List<Revised> all, CsvRows parser, ZoneId zone) {
      for (Revision row : rows) {
        parser.lines(
            row.line.getBytes(UTF_8),
            0,
            zone,
            line -> all.add(new Revised(line, row.latestMillis, row.inputs)));
      }
      if (text != null && revisions != null) {
        LongBuffer next = LongBuffer.wrap(revisions);
        parser.lines(text, 0, zone, line -> all.add(new Revised(line, next.get(), next.get())));
      }
    }
  }

  record Revision(long latestMillis, long inputs, String line) {}

  record Revised(Line line, long latestMillis, long inputs) implements Comparable<Revised> {
    @Override
    public int compareTo(Revised other) {
      int order = Arrays.compareUnsigned(line.key(), other.line.key());
      order = order != 0 ? order : Long.compare(latestMillis, other.latestMillis);
      return order != 0 ? order : Long.compare(inputs, other.inputs);
    }
  }

  private record Batch(ByteBuilder text, LongStream.Builder revisions) {}

  static <T> void write(Rows<T> seconds, String out, ZoneId zone, ForgetWatch forgotten) {
    LiveSeconds<T> steps = new LiveSeconds<>(out, seconds.layout(), zone, forgotten);
    seconds
        .values()
        .apply("printSeconds", ParDo.of(steps.new Print()))
        .setCoder(KvCoder.of(StringUtf8Coder.of(), RecordCoder.of(Waiting.class)))
        .apply("putSeconds", ParDo.of(steps.new Put()));
  }

  /** Gives one element for each shard and bundle, since each costs a write to state. */
  final class Print extends DoFn<T, KV<String, Waiting>> {
    private final String header = new String(CsvCells.header(layout.table()), UTF_8);
    private transient CsvCells cells;
    private transient Map<FieldSpan, Batch> batches;

    @Setup
    public void setUp() {
      cells = new CsvCells(layout.table(), zone, this::gather);
      batches = new HashMap<>();
    }

    @ProcessElement
    public void process(@Element T value) {
      layout.writer().write(value, cells);
    }

    @FinishBundle
    public void finish(FinishBundleContext context) {
      batches.forEach(
          (span, batch) -> {
            long[] revisions = batch.revisions.build().toArray();
            Waiting rows =
                new Waiting(header, List.of(), span.startMillis(), batch.text.take(), revisions);
            context.output(
                KV.of(span.field(), rows),
                GlobalWindow.INSTANCE.maxTimestamp(),
                GlobalWindow.INSTANCE);
          });
      batches.clear();
    }

    private void gather(Line line) {
      Batch batch =
          batches.computeIfAbsent(
              FieldSpan.of(line), first -> new Batch(new ByteBuilder(), LongStream.builder()));
      batch.text.add(line.text());
      batch.revisions.add(cells.latestMillis()).add(cells.inputs());
    }
  }

  final class Put extends DoFn<KV<String, Waiting>, Void> {
    @StateId("waiting")
    final StateSpec<BagState<Waiting>> waitingSpec = StateSpecs.bag(RecordCoder.of(Waiting.class));

    @StateId("count")
    final StateSpec<ValueState<Integer>> countSpec = StateSpecs.value(VarIntCoder.of());

    @TimerId("flush")
    final TimerSpec flushSpec = TimerSpecs.timer(TimeDomain.PROCESSING_TIME);

    /** One for each shard that may be in parts, named for its start. */
    @TimerFamily("join")
    final TimerSpec joinSpec = TimerSpecs.timerMap(TimeDomain.PROCESSING_TIME);

    @ProcessElement
    public void process(
        @Element KV<String, Waiting> field,
        @StateId("waiting") BagState<Waiting> waiting,
        @StateId("count") ValueState<Integer> count,
        @TimerId("flush") Timer flush,
        @TimerFamily("join") TimerMap joins)
        throws IOException {
      int before = Objects.requireNonNullElse(count.read(), 0);
      boolean remote = BeamStorage.isRemote(out);
      if (before == 0) {
        flush.offset(remote ? OBJECT_STORE_WAIT : WAIT).withNoOutputTimestamp().setRelative();
      }
      if (!remote) {
        Timer join = joins.get(Long.toString(field.getValue().shardMillis));
        join.offset(QUIET).withNoOutputTimestamp().setRelative();
      }
      waiting.add(field.getValue());
      count.write(before + field.getValue().size());
      if (before >= MOST_WAITING_ROWS) {
        flush(waiting, count);
      }
    }

    @OnTimer("flush")
    public void flush(
        @StateId("waiting") BagState<Waiting> waiting, @StateId("count") ValueState<Integer> count)
        throws IOException {
      Table table = layout.table();
      Map<String, CsvRows> parsers = new HashMap<>();
      List<Revised> rows = new ArrayList<>();
      boolean willJoin = true;
      for (Waiting some : waiting.read()) {
        some.addTo(
            rows, parsers.computeIfAbsent(some.header, text -> new CsvRows(table, text)), zone);
        willJoin &= some.rows.isEmpty();
      }
      Forgotten who = forgotten.now();
      if (who.hasPlayers()) {
        CsvRows parser = new CsvRows(table, new String(CsvCells.header(table), UTF_8));
        rows.removeIf(row -> who.hasRow(parser.parseOne(new String(row.line.text(), UTF_8))));
      }
      rows.sort(null);
      folder().put(table, zone, rows.stream().map(Revised::line).toList(), willJoin);
      waiting.clear();
      count.clear();
    }

    @OnTimerFamily("join")
    public void join(@Key String field, @TimerId String shardMillis) throws IOException {
      folder().join(layout.table(), zone, new FieldSpan(field, Long.parseLong(shardMillis)));
    }

    private LiveFolder folder() {
      return new LiveFolder(BeamStorage.at(out));
    }
  }
}
