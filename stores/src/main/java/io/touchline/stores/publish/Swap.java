package io.touchline.stores.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.folder.Summary;
import io.touchline.stores.folder.Volume;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Exchanges a folder's earlier files for new ones that lie ready beside them. It only moves files,
 * and moves them back if it fails. The summary goes first and comes last, so a folder that has one
 * is whole.
 */
final class Swap {
  static final String NEW = Staging.FOLDER + "/new/";
  static final String OLD = Staging.FOLDER + "/old/";

  private record Move(String from, String to) {}

  private Swap() {}

  static void run(Volume volume, List<String> earlier, List<String> fresh) throws IOException {
    List<String> all = new ArrayList<>(earlier);
    all.addAll(fresh);
    volume.replace(Ownership.JOURNAL, String.join("\n", all).getBytes(UTF_8));

    Comparator<String> summaryLast = Comparator.comparing(Summary.REPLAY::equals);
    List<Move> moves = new ArrayList<>();
    earlier.stream()
        .sorted(summaryLast.reversed())
        .forEach(name -> moves.add(new Move(name, OLD + name)));
    fresh.stream().sorted(summaryLast).forEach(name -> moves.add(new Move(NEW + name, name)));

    Deque<Move> done = new ArrayDeque<>();
    try {
      for (Move move : moves) {
        volume.move(move.from(), move.to());
        done.push(move);
      }
    } catch (IOException e) {
      for (Move move : done) {
        volume.move(move.to(), move.from());
      }
      throw e;
    }
  }
}
