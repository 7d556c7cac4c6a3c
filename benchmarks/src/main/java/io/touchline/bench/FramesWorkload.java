package io.touchline.bench;

import io.touchline.bench.Inputs.Input;
import io.touchline.bench.peers.FrameWork;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A file of frames to files of seconds, sessions, efforts and heat maps. */
record FramesWorkload(Rig rig, Inputs inputs) implements Workload {
  @Override
  public String name() {
    return "frames";
  }

  @Override
  public List<Map.Entry<String, Integer>> targets() {
    return List.of(
        Map.entry("flink", 2), Map.entry("beam", 5), Map.entry("storm", 5), Map.entry("loop", 1));
  }

  @Override
  public Input input(String system) throws IOException {
    return inputs.frames(inputs.scaled(10_000_000), 10, 1);
  }

  @Override
  public Input tinyInput() throws IOException {
    return inputs.frames(2200, 1, 1);
  }

  @Override
  public Run run(String system, Input input) throws IOException, InterruptedException {
    rig.clear();
    List<String> command =
        system.equals(Rig.TOUCHLINE)
            ? rig.touchline("run", "--frames=" + input.cachedFile(), "--out=" + rig.out())
            : rig.peer(system, name(), input.cachedFile().toString(), rig.out().toString());
    try (Jvm jvm = rig.start(command, Rig.HEAP)) {
      Jvm.Cost cost = jvm.toEnd();
      Digest results = Digest.EMPTY;
      for (String table : FrameWork.TABLES) {
        results = results.plus(Digest.ofTable(rig.out(), table));
      }
      return new Run(cost, results);
    }
  }
}
