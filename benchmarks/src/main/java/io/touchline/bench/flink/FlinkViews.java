package io.touchline.bench.flink;

import static java.util.Objects.requireNonNull;

import io.touchline.bench.peers.Chunks;
import io.touchline.bench.peers.ScoreWriter;
import io.touchline.bench.peers.Task;
import io.touchline.bench.peers.ViewReader;
import io.touchline.bench.peers.Visitors;
import io.touchline.engines.PeerEngine;
import io.touchline.events.View;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** A file of views in batch mode, with one shuffle: by city and topic, of the user and the day. */
final class FlinkViews {
  private FlinkViews() {}

  static void run(Task task) throws Exception {
    Chunks chunks = Chunks.of(task.input());
    StreamExecutionEnvironment flink = PeerEngine.flink(task.scratch());
    flink.setRuntimeMode(RuntimeExecutionMode.BATCH);
    flink
        .fromSequence(0, chunks.count() - 1)
        .flatMap(new Parse(chunks), Types.TUPLE(Types.STRING, Types.STRING, Types.INT))
        .keyBy(visit -> visit.f0, Types.STRING)
        .process(new Count(task.output()), Types.VOID);
    flink.execute();
  }

  private static final class Parse
      extends RichFlatMapFunction<Long, Tuple3<String, String, Integer>> {
    private static final long serialVersionUID = 1;

    private final Chunks chunks;
    private final Tuple3<String, String, Integer> visit = new Tuple3<>();
    private transient ViewReader reader;

    Parse(Chunks chunks) {
      this.chunks = chunks;
    }

    @Override
    public void open(OpenContext context) {
      reader = new ViewReader();
    }

    @Override
    public void flatMap(Long chunk, Collector<Tuple3<String, String, Integer>> out) {
      for (View view : reader.parse(chunks.read(chunk))) {
        visit.setFields(ViewReader.key(view), view.userKey(), reader.dayOf(view));
        out.collect(visit);
      }
    }
  }

  /** Batch mode gives one key after another, so fields can hold the state. */
  private static final class Count
      extends KeyedProcessFunction<String, Tuple3<String, String, Integer>, Void> {
    private static final long serialVersionUID = 1;

    private final String redis;
    private transient ScoreWriter writer;
    private transient @Nullable Visitors visitors;
    private String city = "";
    private String topic = "";

    Count(String redis) {
      this.redis = redis;
    }

    @Override
    public void open(OpenContext context) {
      writer = new ScoreWriter(redis);
    }

    @Override
    public void processElement(
        Tuple3<String, String, Integer> visit, Context context, Collector<Void> out) {
      if (visitors == null) {
        visitors = new Visitors();
        city = ViewReader.cityOf(visit.f0);
        topic = ViewReader.topicOf(visit.f0);
        context.timerService().registerEventTimeTimer(Long.MAX_VALUE);
      }
      visitors.add(visit.f2, city, topic, visit.f1);
    }

    @Override
    public void onTimer(long time, OnTimerContext context, Collector<Void> out) {
      requireNonNull(visitors).scores(writer::add);
      visitors = null;
    }

    @Override
    public void close() {
      writer.flush();
    }
  }
}
