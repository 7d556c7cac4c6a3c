package io.touchline.bench;

import java.util.List;
import java.util.Locale;

/** Prints a Markdown table row by row, so that a long measurement shows what it has so far. */
final class Table {
  private final List<String> heads;

  Table(String title, String... heads) {
    this.heads = List.of(heads);
    System.out.println("\n" + title + "\n");
    row((Object[]) heads);
    row(this.heads.stream().map(head -> "-".repeat(width(head))).toArray());
  }

  void row(Object... cells) {
    StringBuilder line = new StringBuilder("|");
    for (int i = 0; i < cells.length; i++) {
      line.append(String.format("%-" + (1 + width(heads.get(i))) + "s |", " " + cells[i]));
    }
    System.out.println(line);
  }

  static String number(String format, double value) {
    return String.format(Locale.ROOT, format, value);
  }

  private static int width(String head) {
    return Math.max(12, head.length());
  }
}
