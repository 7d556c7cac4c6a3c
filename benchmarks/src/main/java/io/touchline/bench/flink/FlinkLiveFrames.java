package io.touchline.bench.flink;

import io.touchline.bench.peers.Task;
import io.touchline.engines.PeerEngine;
import io.touchline.frames.FrameRecord;
import io.touchline.frames.RecordParser;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A topic of frames in streaming mode, with checkpoints, up to the topic's end. */
final class FlinkLiveFrames {
  private FlinkLiveFrames() {}

  static void run(Task task) throws Exception {
    int slash = task.input().indexOf('/');
    KafkaSource<FrameRecord> source =
        KafkaSource.<FrameRecord>builder()
            .setBootstrapServers(task.input().substring(0, slash))
            .setTopics(task.input().substring(slash + 1))
            .setStartingOffsets(OffsetsInitializer.earliest())
            .setBounded(OffsetsInitializer.latest())
            .setDeserializer(new Parse())
            // The same as the product's consumer.
            .setProperty("max.poll.records", "10000")
            .setProperty("receive.buffer.bytes", Integer.toString(1 << 20))
            .setProperty("isolation.level", "read_committed")
            .build();
    StreamExecutionEnvironment flink = PeerEngine.liveFlink(task.scratch());
    flink
        .fromSource(source, WatermarkStrategy.forMonotonousTimestamps(), "Kafka")
        .keyBy(FrameRecord::tagDay, Types.STRING)
        .process(new LiveSteps(task.output()), Types.VOID);
    flink.execute();
  }

  private static final class Parse implements KafkaRecordDeserializationSchema<FrameRecord> {
    private static final long serialVersionUID = 1;

    private transient RecordParser parser;

    @Override
    public void open(DeserializationSchema.InitializationContext context) {
      parser = new RecordParser();
    }

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> message, Collector<FrameRecord> out) {
      parser.parse(message.value(), message.timestamp(), out::collect);
    }

    @Override
    public TypeInformation<FrameRecord> getProducedType() {
      return new FrameType();
    }
  }
}
