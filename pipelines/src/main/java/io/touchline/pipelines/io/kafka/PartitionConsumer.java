package io.touchline.pipelines.io.kafka;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.touchline.intake.Gap;
import io.touchline.stores.access.Outage;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The consumer that KafkaIO polls. It joins frames into runs, mends {@link StrayStamps}, goes on
 * from an offset that the broker lacks, and adds the {@link MadeUpRecords}.
 */
final class PartitionConsumer extends KafkaConsumer<byte[], byte[]> {
  private static final Logger LOG = LoggerFactory.getLogger(PartitionConsumer.class);

  /** How far behind now an idle partition stays: time for a record to get from its producer. */
  private static final long IN_TRANSIT_MILLIS = 100;

  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private static final Map<String, Object> FIXED =
      Map.ofEntries(
          entry("isolation.level", "read_committed"),
          entry("enable.auto.commit", false),
          entry("allow.auto.create.topics", false),
          entry("auto.offset.reset", "none"));

  private final KafkaTopic topic;
  private final Outage outage;
  private final Pace pace;

  private final Silences silences = new Silences();

  /** By partition number, the time up to which its records have been read. */
  private final Map<Integer, Long> readUpTo = new HashMap<>();

  private long heartbeatNanos = System.nanoTime();

  /** Asks for end offsets. Our own request would queue behind a fetch that the broker holds. */
  private volatile @Nullable PartitionConsumer asker;

  private PartitionConsumer(KafkaTopic topic, Map<String, Object> settings) {
    super(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    this.topic = topic;
    this.pace = new Pace(this, topic.frames());
    this.outage = Outage.of(topic.cluster().address());
  }

  /** For a few questions, or a stretch of history: no fetch is held for long. */
  static PartitionConsumer of(KafkaTopic topic) {
    return of(topic, Map.of("max.poll.records", 10_000, "fetch.max.wait.ms", 20));
  }

  private static PartitionConsumer of(KafkaTopic topic, Map<String, Object> own) {
    Map<String, Object> defaults = new HashMap<>(own);
    defaults.put("receive.buffer.bytes", 1 << 20);
    return topic
        .cluster()
        .client(defaults, FIXED, settings -> new PartitionConsumer(topic, settings));
  }

  /**
   * For following a topic, given up to when an earlier consumer has read each partition. A poll
   * takes all that was fetched. Otherwise the next fetch would be only for the partitions that are
   * at their end, and the broker would hold it while the others have a backlog.
   */
  static PartitionConsumer live(KafkaTopic topic, Map<Integer, Long> readUpTo) {
    PartitionConsumer consumer =
        of(topic, Map.of("max.poll.records", Integer.MAX_VALUE, "fetch.max.bytes", 4 << 20));
    consumer.readUpTo.putAll(readUpTo);
    readUpTo.forEach(consumer.silences::goOnFrom);
    return consumer;
  }

  @Override
  public void assign(Collection<TopicPartition> partitions) {
    super.assign(partitions);
    seekToBeginning(partitions);
  }

  /** Passes over {@link StrayStamps}, and answers with the end where KafkaIO would fail on null. */
  @Override
  public Map<TopicPartition, OffsetAndTimestamp> offsetsForTimes(Map<TopicPartition, Long> times) {
    Map<TopicPartition, OffsetAndTimestamp> found = new HashMap<>();
    times.forEach(
        (each, millis) ->
            found.put(
                each,
                new OffsetAndTimestamp(firstOffsetAt(each, millis, StrayStamps.WITNESSES), 0)));
    return found;
  }

  /** Where the partition reaches a time, as judged by so many of the records that follow. */
  private long firstOffsetAt(TopicPartition partition, long millis, int witnesses) {
    // The end comes first, or a record that arrived between the two questions would be skipped.
    long end = requireNonNull(endOffsets(List.of(partition)).get(partition));
    OffsetAndTimestamp first = super.offsetsForTimes(Map.of(partition, millis)).get(partition);
    if (first == null) {
      return end;
    }
    // Kafka names the first record that is stamped so late, which may be a stray far too early.
    try (PartitionConsumer scout = of(topic)) {
      scout.assign(List.of(partition));
      scout.seek(partition, first.offset());
      Queue<ConsumerRecord<byte[], byte[]>> ahead = new ArrayDeque<>();
      for (boolean more = true; more; ) {
        List<ConsumerRecord<byte[], byte[]>> messages = scout.fetch().records(partition);
        if (messages.isEmpty()) {
          scout.endOffsets(List.of(partition), TIMEOUT); // Unlike a poll, it fails in an outage.
        }
        ahead.addAll(messages);
        more = scout.position(partition, TIMEOUT) < end;
        for (; ahead.size() > (more ? witnesses : 0); ahead.remove()) {
          if (StrayStamps.reach(ahead.stream().limit(1L + witnesses).toList(), millis)) {
            return ahead.element().offset();
          }
        }
      }
    }
    return end;
  }

  /** The form of poll that KafkaIO calls. */
  @Override
  @Deprecated
  @SuppressWarnings("InlineMeSuggester")
  public ConsumerRecords<byte[], byte[]> poll(long timeoutMillis) {
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> records = heartbeats();
    if (records.isEmpty()) {
      pace.keep(readUpTo);
      ConsumerRecords<byte[], byte[]> polled = fetch();
      for (TopicPartition partition : polled.partitions()) {
        pace.gotRecords();
        records.put(partition, prepare(polled.records(partition)));
      }
    }
    return new ConsumerRecords<>(records);
  }

  /** The next messages, if any come soon. */
  ConsumerRecords<byte[], byte[]> fetch() {
    try {
      ConsumerRecords<byte[], byte[]> polled = poll(pace.heartbeat());
      Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> mended = new HashMap<>();
      polled.partitions().forEach(each -> mended.put(each, mend(each, polled.records(each))));
      return new ConsumerRecords<>(mended);
    } catch (OffsetOutOfRangeException e) {
      Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> deleted = new HashMap<>();
      try {
        e.offsetOutOfRangePartitions()
            .forEach(
                (partition, offset) ->
                    goOn(partition, offset, e)
                        .ifPresent(record -> deleted.put(partition, List.of(record))));
      } catch (RetriableException down) {
        outage.failed(down); // The next poll finds the offset out of range again.
      }
      return new ConsumerRecords<>(deleted);
    }
  }

  private List<ConsumerRecord<byte[], byte[]>> mend(
      TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> messages) {
    List<ConsumerRecord<byte[], byte[]>> mended = StrayStamps.mend(messages);
    if (mended.size() < messages.size()) {
      seek(partition, messages.get(mended.size()).offset());
    }
    long newest = mended.stream().mapToLong(ConsumerRecord::timestamp).max().orElse(0);
    long reached = Math.min(newest, System.currentTimeMillis());
    silences.read(partition, reached);
    readUpTo.merge(partition.partition(), reached, Math::max);
    return mended;
  }

  /** Moves on from an offset that the partition lacks, and returns word of what was deleted. */
  private Optional<ConsumerRecord<byte[], byte[]>> goOn(
      TopicPartition partition, long offset, OffsetOutOfRangeException error) {
    OffsetAndTimestamp oldest = oldest(partition);
    if (offset < oldest.offset()) {
      seek(partition, oldest.offset());
      return Optional.of(MadeUpRecords.deleted(partition, offset, oldest));
    }
    LOG.warn(
        "{} has lost records of partition {} that were read, from before offset {}",
        topic.origin(),
        partition.partition(),
        offset);
    OffsetAndMetadata cut =
        error instanceof LogTruncationException found
            ? found.divergentOffsets().get(partition)
            : null;
    // What lies before the cut has been read. Where Kafka does not name it, the stamps must.
    long after = Math.max(0, readUpTo.getOrDefault(partition.partition(), 0L) + 1);
    seek(partition, cut == null ? firstOffsetAt(partition, after, 0) : cut.offset());
    return Optional.empty();
  }

  /** The time from the topic's {@code from} to the oldest record left, if any before it is gone. */
  Optional<Gap> gapAtStart(TopicPartition partition) {
    Long from = topic.fromMillis();
    if (from == null) {
      return Optional.empty();
    }
    OffsetAndTimestamp oldest = oldest(partition);
    long until =
        Math.min(oldest.timestamp(), requireNonNullElse(topic.untilMillis(), Long.MAX_VALUE) - 1);
    return oldest.offset() > 0 && from < oldest.timestamp()
        ? Optional.of(new Gap(0, from, until))
        : Optional.empty();
  }

  /** Where a partition begins, and when; now, if it is empty. */
  OffsetAndTimestamp oldest(TopicPartition partition) {
    long offset = requireNonNull(beginningOffsets(List.of(partition), TIMEOUT).get(partition));
    OffsetAndTimestamp first = super.offsetsForTimes(Map.of(partition, 0L), TIMEOUT).get(partition);
    long now = System.currentTimeMillis();
    return new OffsetAndTimestamp(offset, first == null ? now : Math.min(now, first.timestamp()));
  }

  /** The messages as they go to Beam: frames are joined into runs. */
  List<ConsumerRecord<byte[], byte[]>> prepare(List<ConsumerRecord<byte[], byte[]>> messages) {
    return topic.frames() ? FrameRuns.join(messages) : messages;
  }

  private Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> heartbeats() {
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> heartbeats = new HashMap<>();
    if (System.nanoTime() - heartbeatNanos < pace.heartbeat().toNanos()) {
      return heartbeats;
    }
    PartitionConsumer ends = asker == null ? of(topic) : asker;
    asker = ends;
    Set<TopicPartition> silent = silences.among(assignment());
    long millis = System.currentTimeMillis() - IN_TRANSIT_MILLIS;
    try {
      for (Map.Entry<TopicPartition, Long> end : ends.endOffsets(silent, TIMEOUT).entrySet()) {
        TopicPartition partition = end.getKey();
        long position = position(partition, TIMEOUT);
        silences
            .heartbeat(partition, position, end.getValue(), millis)
            .ifPresent(
                at ->
                    heartbeats.put(
                        partition, List.of(MadeUpRecords.heartbeat(partition, position, at))));
      }
      outage.over();
    } catch (RetriableException e) {
      outage.failed(e);
    }
    heartbeatNanos = System.nanoTime();
    return heartbeats;
  }

  @Override
  public void wakeup() {
    super.wakeup();
    Optional.ofNullable(asker).ifPresent(PartitionConsumer::wakeup);
  }

  @Override
  public void close() {
    Optional.ofNullable(asker).ifPresent(PartitionConsumer::close);
    super.close();
  }
}
