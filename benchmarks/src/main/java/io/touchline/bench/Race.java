package io.touchline.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.touchline.bench.Inputs.Input;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Touchline and its peers on a workload, taking turns. In each round a system runs on a tiny input
 * and on the real one; its rate is the further records over the further time.
 */
final class Race {
  record Rate(String workload, String system, @JsonProperty("per_second") long perSecond) {}

  private record Entrant(
      String system, int target, Input input, Sample startUps, Sample times, Sample memory) {}

  private final int rounds;
  private final List<String> peers;
  private final List<String> once;
  private final boolean targetsOnly;
  private final List<Rate> rates = new ArrayList<>();

  Race(int rounds, List<String> peers, List<String> once, boolean targetsOnly) {
    this.targetsOnly = targetsOnly;
    this.rounds = rounds;
    this.peers = peers;
    this.once = once;
  }

  List<Rate> rates() {
    return rates;
  }

  void run(Workload workload) throws Exception {
    List<Entrant> entrants = new ArrayList<>(List.of(entrant(workload, Rig.TOUCHLINE, 0)));
    for (Map.Entry<String, Integer> target : workload.targets()) {
      if (peers.contains(target.getKey()) && (target.getValue() > 0 || !targetsOnly)) {
        entrants.add(entrant(workload, target.getKey(), target.getValue()));
      }
    }
    Input tiny = workload.tinyInput();
    Map<Input, Digest> expected = new HashMap<>();
    for (int round = 0; round < rounds; round++) {
      for (Entrant entrant : entrants) {
        if (round > 0 && once.contains(entrant.system)) {
          continue;
        }
        entrant.startUps.add(checked(workload, entrant.system, tiny, expected).seconds());
        Jvm.Cost cost = checked(workload, entrant.system, entrant.input, expected);
        entrant.times.add(cost.seconds());
        entrant.memory.add(cost.peakMegabytes());
      }
    }
    report(workload, entrants, tiny);
  }

  private static Entrant entrant(Workload workload, String system, int target) throws IOException {
    return new Entrant(
        system, target, workload.input(system), new Sample(), new Sample(), new Sample());
  }

  private static Jvm.Cost checked(
      Workload workload, String system, Input input, Map<Input, Digest> expected) throws Exception {
    if (!system.equals(Rig.TOUCHLINE) && !expected.containsKey(input)) {
      expected.put(input, workload.run(Rig.TOUCHLINE, input).results());
    }
    Workload.Run run = workload.run(system, input);
    Digest wanted = expected.computeIfAbsent(input, first -> run.results());
    if (wanted.rows() == 0 || !run.results().equals(wanted)) {
      throw new IllegalStateException(
          "%s on %s gave %s, and Touchline %s"
              .formatted(system, workload.name(), run.results(), wanted));
    }
    System.err.printf(
        Locale.ROOT,
        "%s, %s, %,d records: %.2f s, %.1f s of CPU%n",
        workload.name(),
        system,
        input.records(),
        run.cost().seconds(),
        run.cost().cpuSeconds());
    return run.cost();
  }

  private void report(Workload workload, List<Entrant> entrants, Input tiny) {
    Table table =
        new Table(
            workload.name() + ": the median of " + rounds + ", with the least and the greatest",
            "System",
            "Records",
            "Records a second, start-up aside",
            "Start-up, seconds",
            "Whole run, seconds",
            "Peak MB",
            "Touchline is",
            "Target");
    double touchline = rate(entrants.get(0), tiny).median();
    for (Entrant entrant : entrants) {
      Sample rate = rate(entrant, tiny);
      double ratio = touchline / rate.median();
      String verdict = entrant.target + (ratio >= entrant.target ? "×, met" : "×, missed");
      table.row(
          entrant.system,
          Table.number("%,.0f", (double) entrant.input.records()),
          rate.print("%,.0f"),
          entrant.startUps.print("%.1f"),
          entrant.times.print("%.1f"),
          Table.number("%,.0f", entrant.memory.median()),
          Table.number("%,.2f×", ratio),
          entrant.target == 0 ? "" : verdict);
      rates.add(new Rate(workload.name(), entrant.system, Math.round(rate.median())));
    }
  }

  private static Sample rate(Entrant entrant, Input tiny) {
    double startUp = entrant.startUps.median();
    if (entrant.times.quantile(0) <= startUp) {
      throw new IllegalStateException(
          "Start-up hides the work of " + entrant.system + "; raise --scale");
    }
    return entrant.times.map(
        seconds -> (entrant.input.records() - tiny.records()) / (seconds - startUp));
  }
}
