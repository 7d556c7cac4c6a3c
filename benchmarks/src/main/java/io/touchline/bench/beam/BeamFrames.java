package io.touchline.bench.beam;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.bench.peers.FrameWork;
import io.touchline.bench.peers.TableFiles;
import io.touchline.frames.FrameRecord;
import io.touchline.frames.RecordBlocks;
import io.touchline.frames.RecordParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.util.VarInt;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** One shuffle of frames, and behind it one step for all the rest, which writes its own files. */
final class BeamFrames {
  private BeamFrames() {}

  static void write(PCollection<String> lines, String folder) {
    lines
        .apply(ParDo.of(new Parse()))
        .setCoder(KvCoder.of(StringUtf8Coder.of(), new FrameCoder()))
        .apply(GroupByKey.create())
        .apply(ParDo.of(new Replay(folder)));
  }

  static final class Parse extends DoFn<String, KV<String, FrameRecord>> {
    private static final long serialVersionUID = 1;

    private transient RecordParser parser;

    @Setup
    public void setUp() {
      parser = new RecordParser();
    }

    @ProcessElement
    public void parse(@Element String line, OutputReceiver<KV<String, FrameRecord>> out) {
      parser.parse(
          line.getBytes(UTF_8),
          0,
          frame -> out.output(KV.of(frame.tagDay(), frame.copyTo(new FrameRecord()))));
    }
  }

  static final class Replay extends DoFn<KV<String, Iterable<FrameRecord>>, Void> {
    private static final long serialVersionUID = 1;

    private final String folder;
    private transient TableFiles files;
    private transient FrameWork work;

    Replay(String folder) {
      this.folder = folder;
    }

    @StartBundle
    public void start() {
      files = new TableFiles(folder);
      work = new FrameWork(files::open);
    }

    @ProcessElement
    public void replay(@Element KV<String, Iterable<FrameRecord>> frames) {
      RecordBlocks day = new RecordBlocks(frames.getKey());
      frames.getValue().forEach(day::add);
      work.replay(day.key(), day.blocks());
    }

    @FinishBundle
    public void finish() throws IOException {
      files.close();
    }
  }

  private static final class FrameCoder extends AtomicCoder<FrameRecord> {
    private static final long serialVersionUID = 1;

    @Override
    public void encode(FrameRecord frame, OutputStream out) throws IOException {
      byte[] bytes = new byte[FrameRecord.MOST_BYTES];
      int length = frame.encode(bytes);
      VarInt.encode(length, out);
      out.write(bytes, 0, length);
    }

    @Override
    public FrameRecord decode(InputStream in) throws IOException {
      return new FrameRecord().decode(in.readNBytes(VarInt.decodeInt(in)));
    }
  }
}
