package io.touchline.pipelines.brokers.kafka;

import static java.util.Objects.requireNonNull;

import io.touchline.coding.RecordCoder;
import io.touchline.intake.RawRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.io.kafka.KafkaCheckpointMark;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** A live topic: KafkaIO's source, with its heartbeats dropped and its records made ours. */
public final class KafkaSource extends UnboundedSource<RawRecord, KafkaCheckpointMark> {
  private static final long serialVersionUID = 1;

  /** KafkaIO blocks when it has nothing, which would starve a busy split on the same thread. */
  private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private final KafkaTopic topic;
  private final UnboundedSource<KafkaRecord<byte[], byte[]>, KafkaCheckpointMark> kafkaIo;

  /** How many partitions the topic had when it was split, in the one split that watches; or 0. */
  private final int watchedPartitions;

  private KafkaSource(
      KafkaTopic topic,
      UnboundedSource<KafkaRecord<byte[], byte[]>, KafkaCheckpointMark> kafkaIo,
      int watchedPartitions) {
    this.topic = topic;
    this.kafkaIo = kafkaIo;
    this.watchedPartitions = watchedPartitions;
  }

  public static KafkaSource of(KafkaTopic topic) {
    KafkaIO.Read<byte[], byte[]> read =
        KafkaIO.readBytes()
            .withBootstrapServers(topic.cluster().address().hostList())
            .withTopic(topic.name())
            .withConsumerFactoryFn(new PartitionConsumer.Factory(topic))
            .withTimestampPolicyFactory(new Arrivals.Factory(topic.frames()));
    Long from = topic.fromMillis();
    return new KafkaSource(
        topic,
        sourceOf(from == null ? read : read.withStartReadTime(Instant.ofEpochMilli(from))),
        0);
  }

  public static KafkaCheckpointMark emptyMark() {
    return new KafkaCheckpointMark(new ArrayList<>(), Optional.empty());
  }

  /** KafkaIO shows its source only by expanding, so it is expanded in a pipeline never run. */
  @SuppressWarnings("unchecked") // KafkaIO.readBytes() expands to one read, of these types.
  private static UnboundedSource<KafkaRecord<byte[], byte[]>, KafkaCheckpointMark> sourceOf(
      KafkaIO.Read<byte[], byte[]> read) {
    Pipeline scratch = Pipeline.create();
    ExperimentalOptions.addExperiment(
        scratch.getOptions().as(ExperimentalOptions.class), "use_deprecated_read");
    scratch.apply(read);
    List<UnboundedSource<?, ?>> found = new ArrayList<>();
    scratch.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
            if (node.getTransform() instanceof Read.Unbounded<?> unbounded) {
              found.add(unbounded.getSource());
            }
            return CompositeBehavior.ENTER_TRANSFORM;
          }
        });
    return (UnboundedSource<KafkaRecord<byte[], byte[]>, KafkaCheckpointMark>) found.get(0);
  }

  @Override
  public List<KafkaSource> split(int wanted, PipelineOptions options) throws Exception {
    int partitions = PartitionWatch.count(topic);
    List<KafkaSource> splits = new ArrayList<>();
    for (var split : kafkaIo.split(wanted, options)) {
      splits.add(new KafkaSource(topic, split, splits.isEmpty() ? partitions : 0));
    }
    return splits;
  }

  @Override
  public UnboundedReader<RawRecord> createReader(
      PipelineOptions options, @Nullable KafkaCheckpointMark mark) throws IOException {
    return new MessageReader(kafkaIo.createReader(options, mark));
  }

  @Override
  public Coder<KafkaCheckpointMark> getCheckpointMarkCoder() {
    return kafkaIo.getCheckpointMarkCoder();
  }

  @Override
  public Coder<RawRecord> getOutputCoder() {
    return RecordCoder.of(RawRecord.class);
  }

  private final class MessageReader extends UnboundedReader<RawRecord> {
    private final UnboundedReader<KafkaRecord<byte[], byte[]>> reader;
    private final KafkaTopic.Records records = topic.new Records();
    private final @Nullable PartitionWatch watch =
        watchedPartitions == 0 ? null : new PartitionWatch(topic, watchedPartitions);
    private @Nullable RawRecord current;
    private long emptyAtNanos = System.nanoTime() - REST_NANOS;

    MessageReader(UnboundedReader<KafkaRecord<byte[], byte[]>> reader) {
      this.reader = reader;
    }

    @Override
    public boolean start() throws IOException {
      return nextMessage(reader.start());
    }

    @Override
    public boolean advance() throws IOException {
      return System.nanoTime() - emptyAtNanos >= REST_NANOS && nextMessage(reader.advance());
    }

    private boolean nextMessage(boolean found) throws IOException {
      for (; found; found = reader.advance()) {
        KafkaRecord<byte[], byte[]> message = reader.getCurrent();
        if (!PartitionConsumer.isHeartbeat(message)) {
          current =
              records.of(
                  message.getPartition(),
                  message.getOffset(),
                  reader.getCurrentTimestamp().getMillis(),
                  requireNonNull(message.getHeaders()),
                  message.getKV().getValue());
          return true;
        }
      }
      emptyAtNanos = System.nanoTime();
      return false;
    }

    @Override
    public RawRecord getCurrent() {
      if (current == null) {
        throw new NoSuchElementException();
      }
      return current;
    }

    @Override
    public Instant getCurrentTimestamp() {
      return reader.getCurrentTimestamp();
    }

    @Override
    public Instant getWatermark() {
      return reader.getWatermark();
    }

    @Override
    public long getSplitBacklogBytes() {
      return reader.getSplitBacklogBytes();
    }

    @Override
    public CheckpointMark getCheckpointMark() {
      // The mark holds each partition's watermark as last asked for; arrivals go on from it.
      reader.getWatermark();
      return reader.getCheckpointMark();
    }

    @Override
    public KafkaSource getCurrentSource() {
      return KafkaSource.this;
    }

    @Override
    public void close() throws IOException {
      if (watch != null) {
        watch.close();
      }
      reader.close();
    }
  }
}
