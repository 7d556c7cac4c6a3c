package io.touchline.bench.beam;

import io.touchline.bench.peers.Task;
import io.touchline.engines.PeerEngine;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.values.PCollection;

/** Beam on Flink as it is usually written: TextIO, an element for each record, and GroupByKey. */
public final class BeamPeer {
  private BeamPeer() {}

  public static void main(String[] arguments) {
    Task task = Task.of(arguments);
    PeerEngine.beam(
        task.scratch(),
        pipeline -> {
          PCollection<String> lines = pipeline.apply(TextIO.read().from(task.input()));
          switch (task.workload()) {
            case "frames" -> BeamFrames.write(lines, task.output());
            case "views" -> BeamViews.write(lines, task.output());
            default -> throw task.unknown();
          }
        });
    System.exit(0);
  }
}
