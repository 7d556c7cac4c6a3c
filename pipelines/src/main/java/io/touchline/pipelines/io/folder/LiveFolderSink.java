package io.touchline.pipelines.io.folder;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Figures;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.sieve.ForgetWatch;
import io.touchline.stores.publish.LiveFolder;
import io.touchline.stores.rows.Table;
import io.touchline.stores.rows.Tables;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.ParDo;

/** A live run's {@code --out}: the per-second rows, the rejected records and any losses. */
final class LiveFolderSink extends Sink {
  private final String out;

  LiveFolderSink(String out) {
    super("LiveFolder");
    this.out = out;
  }

  @Override
  public boolean holds(StreamName stream) {
    return stream == StreamName.FRAMES;
  }

  @Override
  protected void write(Figures figures) {
    ForgetWatch forgotten = figures.run().forgotten();
    figures.accounts().apply("losses", ParDo.of(new WriteLosses(out, figures.run())));
    figures
        .measure(Tables.SECONDS)
        .ifPresent(seconds -> LiveSeconds.write(seconds, out, figures.run().zone(), forgotten));
    figures
        .rejected()
        .apply("packRejected", ParDo.of(PackEnvelopes.rejected(out, forgotten)))
        .apply("shuffleRejected", new ShuffleByFile())
        .apply("appendRejected", ParDo.of(new AppendPieces(out, forgotten)));
  }

  @Override
  public void prepare(Figures figures) throws IOException {
    List<Table> tables =
        figures.measure(Tables.SECONDS).stream().map(rows -> rows.layout().table()).toList();
    new LiveFolder(BeamStorage.at(out)).prepare(figures.run().byOption(), tables);
  }
}
