package io.touchline.bench;

import io.touchline.bench.Inputs.Input;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A job that Touchline and its peers can all do. */
interface Workload {
  /** What a run took, and what it wrote. */
  record Run(Jvm.Cost cost, Digest results) {}

  String name();

  /** The peers, in order, each with the ratio that Touchline is to reach against it, or 0. */
  List<Map.Entry<String, Integer>> targets();

  Input input(String system) throws IOException;

  /** So small that a run on it is all start-up. */
  Input tinyInput() throws IOException;

  Run run(String system, Input input) throws Exception;
}
