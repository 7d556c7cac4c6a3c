package io.touchline.bench.beam;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.bench.peers.ScoreWriter;
import io.touchline.bench.peers.ViewReader;
import io.touchline.bench.peers.Visitors;
import io.touchline.events.View;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** One shuffle, by city and topic, of each view's user and day. */
final class BeamViews {
  private BeamViews() {}

  static void write(PCollection<String> lines, String redis) {
    lines.apply(ParDo.of(new Parse())).apply(GroupByKey.create()).apply(ParDo.of(new Count(redis)));
  }

  static final class Parse extends DoFn<String, KV<String, KV<String, Integer>>> {
    private static final long serialVersionUID = 1;

    private transient ViewReader reader;

    @Setup
    public void setUp() {
      reader = new ViewReader();
    }

    @ProcessElement
    public void parse(@Element String line, OutputReceiver<KV<String, KV<String, Integer>>> out) {
      for (View view : reader.parse(line.getBytes(UTF_8))) {
        out.output(KV.of(ViewReader.key(view), KV.of(view.userKey(), reader.dayOf(view))));
      }
    }
  }

  static final class Count extends DoFn<KV<String, Iterable<KV<String, Integer>>>, Void> {
    private static final long serialVersionUID = 1;

    private final String redis;
    private transient ScoreWriter writer;

    Count(String redis) {
      this.redis = redis;
    }

    @Setup
    public void setUp() {
      writer = new ScoreWriter(redis);
    }

    @ProcessElement
    public void count(@Element KV<String, Iterable<KV<String, Integer>>> visits) {
      String city = ViewReader.cityOf(visits.getKey());
      String topic = ViewReader.topicOf(visits.getKey());
      Visitors visitors = new Visitors();
      visits
          .getValue()
          .forEach(visit -> visitors.add(visit.getValue(), city, topic, visit.getKey()));
      visitors.scores(writer::add);
    }

    @FinishBundle
    public void finish() {
      writer.flush();
    }
  }
}
