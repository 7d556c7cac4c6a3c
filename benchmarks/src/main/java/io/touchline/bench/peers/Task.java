package io.touchline.bench.peers;

import java.io.Serializable;
import java.util.List;

/**
 * A peer's arguments.
 *
 * @param input a file, or Kafka's address, a slash and a topic
 * @param output a folder, or for views the address of a Redis
 */
public record Task(String workload, String input, String output, String scratch)
    implements Serializable {
  public static Task of(String[] arguments) {
    return new Task(arguments[0], arguments[1], arguments[2], arguments[3]);
  }

  public List<String> arguments() {
    return List.of(workload, input, output, scratch);
  }

  public IllegalArgumentException unknown() {
    return new IllegalArgumentException("This peer has no workload " + workload);
  }
}
