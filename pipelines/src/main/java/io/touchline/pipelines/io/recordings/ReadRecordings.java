package io.touchline.pipelines.io.recordings;

import io.touchline.events.AppEvent;
import io.touchline.events.EventBatch;
import io.touchline.events.Search;
import io.touchline.frames.FrameBlock;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.RunMonitor;
import io.touchline.pipelines.graph.Scope;
import io.touchline.time.LocalDays;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/**
 * The input of a season's job: the parsed records that its {@link Scope} draws on. Each recording
 * brings its own parsers, so hundreds of them take two steps and not two each. What a parser leaves
 * out was accounted for when the recording was added.
 */
public record ReadRecordings(Scope scope, List<Recorded> recordings) {
  /** Of the files that are parsed. */
  public long sizeBytes() {
    return readers().mapToLong(one -> one.file().sizeBytes().orElse(0)).sum();
  }

  public PCollection<FrameBlock> frames(Pipeline pipeline, RunMonitor monitor) {
    List<RecordingReader> wanted =
        readers()
            .filter(one -> one.stream() == StreamName.FRAMES)
            .map(one -> one.reportingTo(monitor))
            .toList();
    return pipeline
        .apply(
            "Read/frames", Create.of(wanted).withCoder(SerializableCoder.of(RecordingReader.class)))
        .apply("ParseFrame", ParDo.of(new FramesFn(scope)));
  }

  public PCollection<EventBatch> events(Pipeline pipeline, RunMonitor monitor) {
    List<Recorded> wanted =
        recordings.stream()
            .filter(one -> !one.days().containsKey(StreamName.FRAMES.label()))
            .map(one -> one instanceof RecordingReader file ? file.reportingTo(monitor) : one)
            .toList();
    return pipeline
        .apply("Read/events", Create.of(wanted).withCoder(SerializableCoder.of(Recorded.class)))
        .apply("Parse/events", ParDo.of(new EventsFn(scope)));
  }

  private Stream<RecordingReader> readers() {
    return recordings.stream()
        .filter(RecordingReader.class::isInstance)
        .map(RecordingReader.class::cast);
  }

  private static final class FramesFn extends DoFn<RecordingReader, FrameBlock> {
    private final Scope scope;

    FramesFn(Scope scope) {
      this.scope = scope;
    }

    @ProcessElement
    public void read(@Element RecordingReader recording, OutputReceiver<FrameBlock> out)
        throws IOException {
      RecentFrames.read(
          recording,
          block -> {
            if (scope.read(StreamName.FRAMES).contains(block.day())) {
              out.output(block);
            }
          });
    }
  }

  private static final class EventsFn extends DoFn<Recorded, EventBatch> {
    private final Scope scope;
    private final LocalDays days;

    EventsFn(Scope scope) {
      this.scope = scope;
      days = new LocalDays(scope.zone());
    }

    @ProcessElement
    public void read(@Element Recorded recording, OutputReceiver<EventBatch> out)
        throws IOException {
      UnaryOperator<EventBatch> views = picker(recording, StreamName.VIEWS, EventBatch::views);
      UnaryOperator<EventBatch> searches =
          picker(recording, StreamName.SEARCHES, EventBatch::searches);
      UnaryOperator<EventBatch> calls = picker(recording, StreamName.CALLS, EventBatch::calls);
      recording.read(
          new RecordingReader.Listener() {
            @Override
            public void events(EventBatch batch) {
              EventBatch wanted =
                  new EventBatch(
                      views.apply(batch).packedViews(),
                      searches.apply(batch).packedSearches(),
                      calls.apply(batch).packedCalls());
              if (!wanted.isEmpty()) {
                out.output(wanted);
              }
            }
          });
    }

    /** Picks a batch's wanted events of one kind, and unpacks them only if just some are. */
    private UnaryOperator<EventBatch> picker(
        Recorded recording,
        StreamName kind,
        Function<EventBatch, List<? extends AppEvent>> unpack) {
      List<LocalDate> held =
          recording.days().getOrDefault(kind.label(), List.of()).stream()
              .map(LocalDate::parse)
              .toList();
      Set<LocalDate> read = scope.read(kind);
      // Of other days, only the searches of the users whose histories are renewed count.
      Set<LocalDate> whole = scope.readWhole(kind);
      if (Collections.disjoint(read, held)) {
        return batch -> EventBatch.of(List.of());
      } else if (whole.containsAll(held)) {
        return batch -> batch;
      }
      Predicate<AppEvent> wanted =
          event -> {
            LocalDate day = LocalDate.ofEpochDay(days.dayOf(event.timeMillis()));
            return whole.contains(day)
                || (event instanceof Search search
                    && read.contains(day)
                    && scope.hasUser(search.userKey()));
          };
      return batch -> EventBatch.of(unpack.apply(batch).stream().filter(wanted).toList());
    }
  }
}
