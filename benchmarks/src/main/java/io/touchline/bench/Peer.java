package io.touchline.bench;

import java.util.List;

/**
 * A system's place in a workload.
 *
 * @param target how many times its rate Touchline is to reach; 0 for no target
 * @param size its input, against the workload's longest. A slow system gets a shorter one, which
 *     still takes it about as long as the longest takes Touchline, so that warm-up weighs no more.
 * @param compilerOptions whether the launcher's {@code compiler.options} make it faster. The first
 *     round tries both ways; {@code --quick} trusts what stands here.
 */
record Peer(String system, double target, double size, boolean compilerOptions) {
  static final String RELEASE = "release";
  static final String DUCKDB = "duckdb";

  static final Peer TOUCHLINE = new Peer("touchline", 0, 1, true);
  static final Peer LOOP = new Peer("loop", 1.25, 1, false);

  static final List<Peer> FRAMES =
      List.of(
          new Peer(RELEASE, 2, 1, true),
          new Peer("flink", 2.5, 0.2, true),
          new Peer("beam", 5, 0.2, false),
          new Peer("storm", 5, 0.2, false),
          LOOP,
          new Peer(DUCKDB, 0.5, 1, false));

  /** The short backlog is there for the comparison with start-up included. */
  static final List<Peer> FRAMES_LIVE =
      List.of(new Peer("flink", 1.5, 1, true), new Peer("flink", 0, 0.28, true));

  /** It counts in Redis, which is another algorithm, so only its round trips are compared. */
  static final Peer STORM_VIEWS = new Peer("storm", 0, 0.0004, true);

  static final List<Peer> VIEWS =
      List.of(
          new Peer(RELEASE, 0, 0.2, false),
          new Peer("flink", 3, 1, false),
          new Peer("beam", 0, 0.2, true),
          new Peer("loop", 0, 0.2, true),
          new Peer(DUCKDB, 2, 1, false),
          STORM_VIEWS);

  boolean isTouchline() {
    return system.equals(TOUCHLINE.system);
  }

  /** Whether it takes the arguments of {@code touchline}. */
  boolean isProduct() {
    return isTouchline() || system.equals(RELEASE);
  }

  boolean hasRatio() {
    return !isTouchline() && !equals(STORM_VIEWS);
  }

  Peer withSize(double other) {
    return new Peer(system, target, other, compilerOptions);
  }

  Peer withCompilerOptions(boolean with) {
    return new Peer(system, target, size, with);
  }
}
