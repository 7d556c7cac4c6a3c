package io.touchline.pipelines.io.stores;

import io.touchline.pipelines.TouchlineGraph;
import io.touchline.pipelines.TouchlineOptions;
import io.touchline.pipelines.graph.RejectionLimit;
import io.touchline.pipelines.graph.RunSettings;
import io.touchline.pipelines.graph.Sink;
import io.touchline.pipelines.io.mongo.MongoSink;
import io.touchline.pipelines.io.redis.RedisSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Input in Shanghai's time, and the whole graph to run it through. */
final class Runs {
  static final String MIRROR = "--counterCollections=BaiDuTTS:TTS_CALL_COUNT.baiduCount";

  private Runs() {}

  /** The sink for the one store that the arguments name. */
  static Sink sink(String... arguments) {
    TouchlineOptions options = options(List.of(arguments));
    return RedisSink.of(options, settings(false), Optional.empty())
        .or(() -> MongoSink.of(options, settings(false)))
        .orElseThrow();
  }

  static RunSettings settings(boolean live) {
    return new RunSettings(live, Samples.ZONE, Set.of(), Map.of(), 0, RejectionLimit.NONE);
  }

  static TouchlineOptions options(TestStores stores, String... arguments) {
    return options(stores.redisUrl, stores.mongoUrl, List.of(arguments));
  }

  static TouchlineOptions options(String redis, String mongo, List<String> arguments) {
    List<String> all = new ArrayList<>(arguments);
    all.addAll(List.of("--redis=" + redis, "--mongo=" + mongo));
    all.addAll(List.of("--timeZone=Asia/Shanghai", "--targetParallelism=1"));
    all.addAll(List.of("--enforceImmutability=false", "--enforceEncodability=false"));
    return options(all);
  }

  static void replay(TestStores stores, String... arguments) throws IOException {
    Pipeline pipeline = Pipeline.create(options(stores, arguments));
    TouchlineGraph.addTo(pipeline);
    pipeline.run();
  }

  static TouchlineOptions options(List<String> arguments) {
    return PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new))
        .as(TouchlineOptions.class);
  }

  static Path file(Path folder, List<String> lines) throws IOException {
    return Files.write(Files.createTempFile(folder, "input", ".txt"), lines);
  }

  static String view(String time, String user, String topic) {
    return event(
        "view", time, "'userKey':'%s','cityCode':'010','topicId':'%s'".formatted(user, topic));
  }

  static String search(String time, String user, String query) {
    return event("search", time, "'userKey':'%s','query':'%s'".formatted(user, query));
  }

  static String clear(String time, String user) {
    return event("search", time, "'userKey':'%s','clear':true".formatted(user));
  }

  static String call(String time, String counter, long count) {
    return event(
        "call", time, "'counter':'%s','count':%d,'id':'%s'".formatted(counter, count, time));
  }

  /** Ten frames a second from noon on a day of March 2025, running straight ahead. */
  static List<String> run(int day, String tag, int seconds, double metresPerSecond) {
    long noon = Samples.NOON.withDayOfMonth(day).toEpochSecond();
    List<String> frames = new ArrayList<>();
    for (int i = 0; i < seconds * 10; i++) {
      frames.add(
          String.format(
              Locale.ROOT,
              "16 1 0 %s 25 3 %d 12 %d %d %d %.3f 5 0 0 0 2048 0 0 0 150 80 0 %d 0",
              tag,
              day,
              i / 600,
              i / 10 % 60,
              i % 10 * 100,
              1 + metresPerSecond * i / 10,
              noon + i / 10));
    }
    return frames;
  }

  private static String event(String type, String time, String fields) {
    return "{'type':'%s','time':'%s',%s}".formatted(type, time, fields).replace('\'', '"');
  }
}
