package io.touchline.bench.storm;

import io.touchline.bench.peers.FrameWork;
import io.touchline.bench.peers.TableFiles;
import io.touchline.frames.FrameRecord;
import io.touchline.frames.RecordBlocks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

/** Holds its tags' frames on the heap, and works through them at the end. */
final class FrameBolt extends BaseRichBolt {
  private static final long serialVersionUID = 1;

  private final String folder;
  private transient OutputCollector out;
  private transient Map<String, RecordBlocks> days;

  FrameBolt(String folder) {
    this.folder = folder;
  }

  @Override
  public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector out) {
    this.out = out;
    days = new HashMap<>();
  }

  @Override
  public void execute(Tuple tuple) {
    if (tuple.getSourceStreamId().equals(FileSpout.END)) {
      write();
    } else {
      days.computeIfAbsent(tuple.getString(0), RecordBlocks::new)
          .add((FrameRecord) tuple.getValue(1));
    }
    out.ack(tuple);
  }

  @Override
  public void declareOutputFields(OutputFieldsDeclarer declarer) {}

  private void write() {
    try (TableFiles files = new TableFiles(folder)) {
      FrameWork work = new FrameWork(files::open);
      days.values().forEach(day -> work.replay(day.key(), day.blocks()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
