package io.touchline.bench;

import io.touchline.bench.Inputs.Input;
import io.touchline.intake.StreamName;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Jedis;

/** A file of views to every topic's seven-day visitors, in Redis's sorted sets. */
record ViewsWorkload(Rig rig, Inputs inputs) implements Workload {
  private static final int DAYS = 14;

  @Override
  public String name() {
    return "views";
  }

  @Override
  public List<Map.Entry<String, Integer>> targets() {
    return List.of(
        Map.entry("flink", 2), Map.entry("beam", 0), Map.entry("storm", 20), Map.entry("loop", 0));
  }

  /** Storm would need an hour for the others' input. */
  @Override
  public Input input(String system) throws IOException {
    return views(inputs.scaled(system.equals("storm") ? 30_000 : 8_000_000));
  }

  @Override
  public Input tinyInput() throws IOException {
    return views(100);
  }

  @Override
  public Run run(String system, Input input) throws IOException, InterruptedException {
    rig.clear();
    List<String> command =
        system.equals(Rig.TOUCHLINE)
            ? rig.touchline("run", "--views=" + input.cachedFile(), "--redis=" + rig.redis())
            : rig.peer(system, name(), input.cachedFile().toString(), rig.redis());
    try (Jvm jvm = rig.start(command, Rig.HEAP)) {
      return new Run(jvm.toEnd(), scores());
    }
  }

  private Input views(long count) throws IOException {
    return inputs.events(Inputs.traffic(StreamName.VIEWS, count, DAYS));
  }

  private Digest scores() {
    try (Jedis redis = rig.redisClient()) {
      return Digest.of(
          redis.keys("esf_*").stream()
              .flatMap(
                  key ->
                      redis.zrangeWithScores(key, 0, -1).stream()
                          .map(topic -> key + " " + topic.getElement() + " " + topic.getScore())));
    }
  }
}
