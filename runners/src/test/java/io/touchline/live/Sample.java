package io.touchline.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.pipelines.feed.Feed;
import io.touchline.pipelines.io.brokers.Destination;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** The job whose savepoints are stored, and its input. What came before them must never change. */
final class Sample {
  static final Path SAVEPOINTS = Path.of("src/test/resources/checkpoints");

  /** 2025-03-15 at 15:00 UTC. */
  static final long KICK_OFF = 1_742_050_800;

  static final List<String> FRAMES_BEFORE = frames(0, 100);
  static final List<String> VIEWS_BEFORE = List.of(view("u1"), view("u2"));
  static final List<String> SEARCHES_BEFORE = List.of(search("boots", 0), search("kit", 1));
  static final List<String> CALLS_BEFORE = List.of(call("c1"), call("c2"));
  static final List<String> TYPING_BEFORE = List.of(search("ti", 0));

  private Sample() {}

  /** Ten frames a second of a tag that runs at 3 m/s. */
  static List<String> frames(int fromTenth, int toTenth) {
    return IntStream.range(fromTenth, toTenth)
        .mapToObj(
            tenth ->
                String.format(
                    Locale.ROOT,
                    "16 1 0 7 25 3 15 15 0 %d %d %.2f 5 0 9 9 2048 %d 0 0 120 80 0 %d %d",
                    tenth / 10,
                    tenth % 10 * 100,
                    0.3 * tenth,
                    Math.round(4000 * StrictMath.sin(0.6 * tenth)),
                    KICK_OFF + tenth / 10,
                    tenth % 10 * 100_000))
        .toList();
  }

  static String view(String user) {
    return event(0, "\"userKey\":\"" + user + "\",\"cityCode\":\"010\",\"topicId\":\"derby\"");
  }

  static String search(String query, int second) {
    return event(second, "\"userKey\":\"u1\",\"query\":\"" + query + "\"");
  }

  static String call(String id) {
    return event(0, "\"counter\":\"tts\",\"id\":\"" + id + "\"");
  }

  static List<String> club(Path folder) throws IOException {
    return List.of(
        "--timeZone=UTC",
        "--roster="
            + Files.writeString(folder.resolve("roster.csv"), "tag,player,team\n7,Home 7,Home\n"),
        "--periods="
            + Files.writeString(
                folder.resolve("periods.csv"),
                "name,start,end\nDrill,2025-03-15T15:00:00Z,2025-03-15T15:01:00Z\n"));
  }

  /** Without a mirror, which would write a day of zeros for every day since the savepoint. */
  static List<String> options(Servers servers, Servers.Stores stores, Path folder)
      throws IOException {
    List<String> options = new ArrayList<>(club(folder));
    options.addAll(
        List.of(
            "--frames=" + servers.topic("frames"),
            "--views=" + servers.topic("views"),
            "--searches=" + servers.queue("amqp", "searches"),
            "--calls=" + servers.queue("amqp1", "calls"),
            "--redis=" + stores.redis(),
            "--mongo=" + stores.mongo(),
            "--kafkaOut=kafka://" + Servers.KAFKA,
            "--topicPrefix=" + servers.topicName(""),
            "--out=" + folder.resolve("out"),
            "--archive=" + folder.resolve("archive"),
            "--maxAge=20000d",
            "--minUsers=1",
            "--parallelism=1",
            "--stateDir=" + folder.resolve("state")));
    return options;
  }

  /** A second job, which ranks over all cities and was stopped while it held a search back. */
  static List<String> appOptions(Servers servers, Servers.Stores stores, Path folder) {
    return new ArrayList<>(
        List.of(
            "--timeZone=UTC",
            "--views=" + servers.topic("views"),
            "--searches=" + servers.topic("searches"),
            "--allCities",
            "--typingPause=1min",
            "--redis=" + stores.redis(),
            "--mongo=" + stores.mongo(),
            "--maxAge=20000d",
            "--minUsers=1",
            "--parallelism=1",
            "--stateDir=" + folder.resolve("state")));
  }

  static void fillTopic(String topic, long stampMillis, List<String> messages) throws Exception {
    fillTopic(topic, 1, stampMillis, messages);
  }

  /** The messages go to the partitions in turn. */
  static void fillTopic(String topic, int partitions, long stampMillis, List<String> messages)
      throws Exception {
    Map<String, Object> client = Map.of("bootstrap.servers", Servers.KAFKA);
    try (Admin admin = Admin.create(client);
        var producer =
            new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {
      admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();
      for (int i = 0; i < messages.size(); i++) {
        producer
            .send(new ProducerRecord<>(topic, i % partitions, stampMillis, null, messages.get(i)))
            .get();
      }
    }
  }

  static void fillQueue(String uri, List<String> messages) throws IOException {
    try (Destination queue = Feed.open(uri, null)) {
      for (int i = 0; i < messages.size(); i++) {
        queue.send("m" + i, null, messages.get(i).getBytes(UTF_8));
      }
      queue.flush();
    }
  }

  private static String event(int second, String fields) {
    return "{\"time\":" + (KICK_OFF + second) + "," + fields + "}";
  }
}
