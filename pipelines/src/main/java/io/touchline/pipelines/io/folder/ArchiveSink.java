package io.touchline.pipelines.io.folder;

import io.touchline.events.EventParser;
import io.touchline.events.ParseEvents;
import io.touchline.events.Past;
import io.touchline.intake.RawRecord;
import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.options.Parsers;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.stores.folder.Storage;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/** {@code --archive}: every raw record of a live run, by stream and day, exactly once. */
final class ArchiveSink extends Sink {
  private final String folder;
  private final transient Parsers parsers;

  ArchiveSink(String folder, Parsers parsers) {
    super("Archive");
    this.folder = folder;
    this.parsers = parsers;
  }

  @Override
  public boolean holds(StreamName stream) {
    return true;
  }

  @Override
  protected void write(Figures figures) {
    ZoneId zone = figures.run().zone();
    ForgetWatch forgotten = figures.run().forgotten();
    figures
        .raw()
        .forEach(
            (stream, raw) ->
                toKeep(
                        stream,
                        stream == StreamName.FRAMES
                            ? raw
                            : raw.apply(stream.label() + "/live", ParDo.of(new DropPastFn())))
                    .apply(
                        stream.label() + "/pack",
                        ParDo.of(PackEnvelopes.archive(stream, zone, folder, forgotten)))
                    .apply(stream.label() + "/shuffle", new ShuffleByFile())
                    .apply(
                        stream.label() + "/append", ParDo.of(new AppendPieces(folder, forgotten))));
  }

  /** The past is kept where it came from, which may be this archive. */
  private static final class DropPastFn extends DoFn<RawRecord, RawRecord> {
    @ProcessElement
    public void process(ProcessContext context) {
      if (!context.timestamp().equals(Past.STAMP)) {
        context.output(context.element());
      }
    }
  }

  private PCollection<RawRecord> toKeep(StreamName stream, PCollection<RawRecord> raw) {
    return stream == StreamName.FRAMES || !parsers.events(stream).format().ignoresOtherKinds()
        ? raw
        : raw.apply(
            stream.label() + "/otherKinds", ParDo.of(new DropOtherKindsFn(parsers.events(stream))));
  }

  /** Events that {@code --eventTypes} does not name are stored nowhere. */
  static final class DropOtherKindsFn extends DoFn<RawRecord, RawRecord> {
    private final ParseEvents events;
    private transient EventParser parser;

    DropOtherKindsFn(ParseEvents events) {
      this.events = events;
    }

    @Setup
    public void setUp() {
      parser = events.newParser();
    }

    @ProcessElement
    public void process(@Element RawRecord raw, OutputReceiver<RawRecord> out) {
      out.output(parser.withoutOtherKinds(raw));
    }
  }

  @Override
  public void prepare(Figures figures) throws IOException {
    Storage storage = BeamStorage.at(folder);
    storage.replace(".writable", new byte[0]);
    storage.delete(List.of(".writable"));
  }
}
