package io.touchline;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.touchline.coding.RecordCoder;
import io.touchline.counts.CountRow;
import io.touchline.counts.SnapshotCounts;
import io.touchline.events.Call;
import io.touchline.events.ParseEvents;
import io.touchline.events.Search;
import io.touchline.events.View;
import io.touchline.frames.Frame;
import io.touchline.frames.GatherFrames;
import io.touchline.frames.ParseFrame;
import io.touchline.history.SearchHistory;
import io.touchline.intake.RawRecord;
import io.touchline.intake.Rejected;
import io.touchline.intake.StreamName;
import io.touchline.library.LibraryTransform;
import io.touchline.motion.FlattenSeconds;
import io.touchline.motion.Kinematics;
import io.touchline.motion.Second;
import io.touchline.motion.Seconds;
import io.touchline.pipelines.TouchlineGraph;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.columns.SecondLayouts;
import io.touchline.ranking.DedupUv;
import io.touchline.ranking.HotSearches;
import io.touchline.ranking.TopNPerCity;
import io.touchline.schemas.OwnTime;
import io.touchline.steps.CountSteps;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.extensions.avro.schemas.utils.AvroUtils;
import org.apache.beam.sdk.metrics.MetricResults;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.schemas.transforms.Convert;
import org.apache.beam.sdk.schemas.transforms.Filter;
import org.apache.beam.sdk.schemas.transforms.Select;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.joda.time.Instant;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each transform of docs/library.md once, and holds all that goes in and out to its word. */
class LibraryTest {
  private static final ZoneId ZONE = ZoneId.of("Europe/London");
  private static final long NOON = 1_742_040_000_000L;
  private static final long HOUR = 3_600_000;

  private record Seen(String where, Object value, long timestamp) {}

  private static final Queue<Seen> SEEN = new ConcurrentLinkedQueue<>();
  private static final Map<String, Long> COUNTERS = new HashMap<>();
  private static Pipeline pipeline;
  private static List<LibraryTransform<?, ?>> transforms;

  /** The outputs of the library's transforms, and the inputs that a program makes. */
  private static List<PCollection<?>> build(Pipeline into, boolean live) {
    List<POutput> all = new ArrayList<>();
    var frames =
        input(
            into,
            live,
            Stream.concat(
                    IntStream.rangeClosed(0, 30)
                        .mapToObj(
                            i ->
                                Frame.at("1", i % 2 == 0 ? "7" : " 7 ", NOON + 100L * i)
                                    .withPosition(10 + 0.3 * i, 5)
                                    .withPlayer("Ann")),
                    Stream.of(
                        Frame.at(null, "7", NOON),
                        Frame.at("1", " ", NOON),
                        Frame.at("1", "7".repeat(257), NOON),
                        new Frame(
                            "1", "7", NOON, NOON * 1000, null, null, null, Double.NaN, 0, false)))
                .toList());
    var views =
        input(
            into,
            live,
            List.of(
                new View(NOON, "u1", "leeds", "shop"),
                new View(NOON, null, "leeds", "shop"),
                new View(NOON, "u2", null, "shop"),
                new View(NOON, "u2", "", "shop"),
                new View(Long.MAX_VALUE, "u2", "leeds", "shop")));
    var searches = input(into, live, List.of(new Search(NOON, "u1", "Kit", false)));
    var calls = input(into, live, List.of(new Call(NOON, "tickets", 3, null)));
    var records =
        input(into, live, List.of(RawRecord.of("file", "{\"time\":1742040000,\"counter\":\"a\"}")));
    var blocks = frames.apply(GatherFrames.in(ZONE));
    var steps = blocks.values().apply(CountSteps.create());
    var seconds = steps.slices().apply(Kinematics.create());
    var scores = views.apply(DedupUv.in(ZONE).withDays(1));
    var events = records.apply(ParseEvents.of(StreamName.CALLS));
    SnapshotCounts counts = SnapshotCounts.in(ZONE).withEvery(Duration.ofHours(6));
    Collections.addAll(
        all, frames, views, searches, calls, records, blocks, steps, seconds, scores, events);
    Collections.addAll(
        all,
        seconds.apply(FlattenSeconds.create()),
        seconds.apply(FlatMapElements.into(TypeDescriptor.of(Second.class)).via(Seconds::rows)),
        records.apply(ParseFrame.in(ZONE)),
        scores.values().apply(TopNPerCity.of(5)),
        searches.apply(HotSearches.in(ZONE).withMinUsers(1)),
        searches.apply(SearchHistory.of(5)),
        calls.apply(counts));
    if (live) {
      events.values().apply("Counts", counts.batches());
      events.values().apply("Users", DedupUv.in(ZONE).batches());
      events.values().apply("Histories", SearchHistory.of(5).batches());
    }
    return all.stream()
        .flatMap(output -> output.expand().values().stream())
        .<PCollection<?>>map(value -> (PCollection<?>) value)
        .toList();
  }

  /** They arrive long after their own time, which a bounded run must go back to. */
  private static <T> PCollection<T> input(Pipeline into, boolean live, List<T> values) {
    boolean ofApp = !(values.get(0) instanceof Frame);
    Instant arrival = Instant.ofEpochMilli(ofApp ? NOON + 100 * HOUR : NOON);
    return into.apply(
            values.get(0).getClass().getSimpleName(),
            Create.timestamped(values.stream().map(v -> TimestampedValue.of(v, arrival)).toList()))
        .setIsBoundedInternal(
            live ? PCollection.IsBounded.UNBOUNDED : PCollection.IsBounded.BOUNDED);
  }

  @BeforeAll
  @SuppressWarnings("unchecked")
  static void run() {
    pipeline = Pipeline.create();
    pipeline.getOptions().setRunner(DirectRunner.class);
    for (PCollection<?> values : build(pipeline, false)) {
      String type = typeOf(values).getSimpleName();
      if (type.equals("Notice") || type.equals("SteppedFrames")) {
        continue; // The manual shows neither.
      }
      assertThat(values.hasSchema()).as(values.getName()).isTrue();
      see(values.getName(), values);
      if (values.getName().contains("Held/rows")) {
        see(
            "windows",
            values
                .apply("Counter", Select.fieldNames("counter"))
                .apply(Window.into(FixedWindows.of(org.joda.time.Duration.standardHours(12))))
                .apply(Count.perElement()));
      } else if (type.equals("Second")) {
        see(
            "moved",
            ((PCollection<Second>) values)
                .apply(
                    Filter.<Second>create()
                        .whereFieldName("distance_m", (Double m) -> m != null && m > 1))
                .apply(Convert.toRows()));
      }
    }
    transforms = new ArrayList<>();
    visit(
        pipeline,
        node -> {
          if (node.getTransform() instanceof LibraryTransform<?, ?> one) {
            transforms.add(one);
          }
        });
    var result = pipeline.run();
    result.waitUntilFinish();
    MetricResults metrics = result.metrics();
    metrics
        .allMetrics()
        .getCounters()
        .forEach(
            one ->
                COUNTERS.merge(
                    one.getName().getNamespace().replaceFirst(".*\\.", "")
                        + " "
                        + one.getName().getName(),
                    one.getAttempted(),
                    Long::sum));
  }

  @Test
  void everyTransformAndValueThatTheManualNamesIsRunHere() throws IOException {
    String page = Files.readString(Path.of("../docs/library.md"));
    Set<String> classes;
    try (Stream<Path> files = Files.walk(Path.of("../transforms/src/main/java"))) {
      classes = files.map(f -> f.getFileName().toString().replace(".java", "")).collect(toSet());
    }
    Set<String> run =
        Stream.concat(transforms.stream(), SEEN.stream().map(Seen::value))
            .map(one -> one.getClass().getSimpleName())
            .collect(toSet());

    List<String> named =
        Pattern.compile("`([A-Z]\\w+)[`.]")
            .matcher(page)
            .results()
            .map(name -> name.group(1))
            .filter(classes::contains)
            .distinct()
            .toList();

    assertThat(named).hasSizeGreaterThan(25).isSubsetOf(run);
  }

  @Test
  void everyValueHasACoderAndASchemaThatLosesNothingAndFitsAvroAndPrintsReadably()
      throws Exception {
    for (Seen seen : SEEN) {
      if (seen.value instanceof Record) {
        check(seen.value);
      }
    }
  }

  @SuppressWarnings("unchecked")
  private static <T> void check(T value) throws Exception {
    Class<T> type = (Class<T>) value.getClass();
    Coder<T> bytes = pipeline.getCoderRegistry().getCoder(type);
    SchemaCoder<T> rows = pipeline.getSchemaRegistry().getSchemaCoder(type);
    assertThat(bytes).isEqualTo(RecordCoder.of(type));
    assertThat(CoderUtils.encodeToByteArray(bytes, CoderUtils.clone(rows, value)))
        .isEqualTo(CoderUtils.encodeToByteArray(bytes, value));
    var avro = AvroUtils.toAvroSchema(rows.getSchema());
    new GenericDatumWriter<Object>(avro)
        .write(
            AvroUtils.toGenericRecord(rows.getToRowFunction().apply(value), avro),
            EncoderFactory.get().binaryEncoder(new ByteArrayOutputStream(), null));
    assertThat(value.toString()).doesNotContainPattern("@\\p{XDigit}{4}");
  }

  @Test
  void boundedValuesCarryTheirOwnTimeAndNoneIsLateForAWindow() {
    for (Seen seen : SEEN) {
      assertThat(seen.timestamp).as("%s", seen).isLessThan(NOON + 200 * HOUR);
      if (seen.value instanceof OwnTime timed
          && !seen.value.toString().matches("(Tally|Rejected).*")) {
        assertThat(seen.timestamp).as("%s", seen).isEqualTo(timed.ownTimeMillis());
      }
    }
    assertThat(SEEN.stream().filter(seen -> seen.value instanceof CountRow))
        .map(seen -> (seen.timestamp - NOON) / HOUR)
        .containsExactlyInAnyOrder(-6L, 0L, 6L, 12L);
    assertThat(seenAt("windows"))
        .map(seen -> (Object) ((KV<?, ?>) seen.value).getValue())
        .containsExactlyInAnyOrder(1L, 2L, 1L);
  }

  @Test
  void aSecondsRowHasTheColumnsOfTheTableAndNullForWhatWasNotMeasured() {
    assertThat(FlattenSeconds.SCHEMA.getFieldNames())
        .containsExactlyInAnyOrderElementsOf(
            SecondLayouts.seconds().table().columns().stream().map(one -> one.name()).toList());
    assertThat(seenAt("FlattenSeconds"))
        .hasSize(4)
        .allSatisfy(
            seen -> {
              Row row = (Row) seen.value;
              assertThat(row.getDateTime("time").getMillis()).isEqualTo(seen.timestamp);
              assertThat(row.getString("player")).isEqualTo("Ann");
              assertThat(row.getDouble("heart_rate")).isNull();
            });
    assertThat(seenAt("moved"))
        .map(seen -> Math.round(((Row) seen.value).getDouble("distance_m")))
        .containsExactly(3L, 3L, 3L);
  }

  @Test
  void objectsThatAParserWouldRefuseAreRejectedAndCounted() {
    assertThat(SEEN.stream().map(Seen::value).filter(Rejected.class::isInstance))
        .map(value -> ((Rejected) value).reason())
        .contains(
            "missing field: cityCode has no value",
            "missing field: field has no value",
            "missing field: tag has no value",
            "too long: tag may have 256 characters");
    assertThat(COUNTERS)
        .containsAllEntriesOf(
            Map.of(
                "DedupUv read", 5L,
                "DedupUv used", 1L,
                "DedupUv ignored", 1L,
                "DedupUv rejected", 3L,
                "GatherFrames read", 35L,
                "GatherFrames rejected", 4L,
                "CountSteps used", 31L,
                "SnapshotCounts rows", 4L,
                "TopNPerCity values", 1L));
  }

  @Test
  void everyTransformShowsItsSettingsAndHasCounters() {
    for (LibraryTransform<?, ?> transform : transforms) {
      assertThat(DisplayData.from(transform).items()).as(transform.getName()).isNotEmpty();
      assertThat(COUNTERS.keySet()).anyMatch(name -> name.startsWith(transform.getName() + " "));
    }
    assertThat(DisplayData.from(DedupUv.in(ZONE).withDays(3).batches()).items())
        .map(item -> item.getKey() + "=" + item.getValue())
        .contains("timeZone=Europe/London", "uvDays=3");
  }

  /** Flink refuses to flatten collections whose coders differ. */
  @Test
  void aBoundedOutputHasTheCoderOfAProgramsOwnSteps() throws Exception {
    Pipeline bounded = Pipeline.create();
    for (PCollection<?> values : build(bounded, false)) {
      if (values.hasSchema() && typeOf(values).isRecord()) {
        assertThat(values.getCoder())
            .isEqualTo(bounded.getSchemaRegistry().getSchemaCoder(typeOf(values)));
      }
    }
  }

  @Test
  void noSchemasCoderReachesAStatefulStepOfAProgram() {
    Pipeline live = Pipeline.create();
    build(live, true);
    List<Coder<?>> inputs = new ArrayList<>();
    visit(
        live,
        node -> {
          if (node.getTransform() instanceof ParDo.MultiOutput<?, ?> step) {
            DoFnSignature signature = DoFnSignatures.signatureForDoFn(step.getFn());
            if (signature.usesState() || signature.usesTimers()) {
              node.getInputs().values().forEach(input -> inputs.add(input.getCoder()));
            }
          }
        });

    assertThat(inputs).hasSizeGreaterThan(10).noneMatch(LibraryTest::hasSchema);
  }

  @Test
  void touchlinesOwnGraphPaysNothingForAnyOfThis(@TempDir Path folder) throws IOException {
    Path empty = Files.createFile(folder.resolve("empty.txt"));
    String[] options = {"--frames=" + empty, "--appEvents=" + empty, "--out=" + folder + "/out"};
    Pipeline own =
        Pipeline.create(PipelineOptionsFactory.fromArgs(options).as(TouchlineOptions.class));
    TouchlineGraph.addTo(own);

    visit(
        own,
        node -> {
          assertThat(node.getFullName()).doesNotContain("/Give/");
          assertThat(node.getOutputs().values()).noneMatch(output -> hasSchema(output.getCoder()));
        });
  }

  private static boolean hasSchema(Coder<?> coder) {
    return coder instanceof SchemaCoder
        || coder.getCoderArguments().stream().anyMatch(LibraryTest::hasSchema);
  }

  private static Class<?> typeOf(PCollection<?> values) {
    return values.getCoder().getEncodedTypeDescriptor().getRawType();
  }

  private static Stream<Seen> seenAt(String where) {
    return SEEN.stream().filter(seen -> seen.where.startsWith(where));
  }

  private static <T> void see(String where, PCollection<T> values) {
    values.apply("See " + where, ParDo.of(new SeeFn<>(where)));
  }

  private static void visit(Pipeline graph, Consumer<Node> visitor) {
    graph.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void leaveCompositeTransform(Node node) {
            visitor.accept(node);
          }

          @Override
          public void visitPrimitiveTransform(Node node) {
            visitor.accept(node);
          }
        });
  }

  private static final class SeeFn<T> extends DoFn<T, Void> {
    private final String where;

    SeeFn(String where) {
      this.where = where;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      SEEN.add(new Seen(where, context.element(), context.timestamp().getMillis()));
    }
  }
}
