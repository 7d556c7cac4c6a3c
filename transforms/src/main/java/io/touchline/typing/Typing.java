package io.touchline.typing;

import io.touchline.events.Search;
import io.touchline.events.Texts;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells the searches that a user only passed through. Times are those of the searches themselves, a
 * search exactly one pause away is within it, and nothing further away bears on a search.
 *
 * <p>A search is unfinished if, within the pause:
 *
 * <ul>
 *   <li>a later one, or one of the same time, begins with it and goes on, if only by a space;
 *   <li>such a one has Chinese in the place of its last letters, as an input method makes of them;
 *   <li>or it was reached by deleting, and is then shortened again or is one letter. Where the
 *       deleting stops at more than that, the user may have meant it.
 * </ul>
 */
record Typing(long pauseMillis) implements Serializable {
  static final long LONGEST_PAUSE_MILLIS = 60_000;

  /** A search with its normalised query, and a space after that if one was typed. */
  private record Stroke(Search search, String text) {}

  /** Those of one user's searches that are unfinished. A clear or a blank query never is. */
  Set<Search> unfinished(Collection<Search> ofUser) {
    List<Stroke> strokes =
        ofUser.stream()
            .distinct()
            .filter(search -> !search.clear())
            .map(search -> new Stroke(search, textOf(search.query())))
            .filter(stroke -> !stroke.text.isEmpty())
            .sorted(Comparator.comparingLong(stroke -> stroke.search.timeMillis()))
            .toList();
    Set<Search> unfinished = new HashSet<>();
    int from = 0;
    int until = 0;
    for (Stroke stroke : strokes) {
      long time = stroke.search.timeMillis();
      while (strokes.get(from).search.timeMillis() < time - pauseMillis) {
        from++;
      }
      while (until < strokes.size()
          && strokes.get(until).search.timeMillis() <= time + pauseMillis) {
        until++;
      }
      if (isUnfinished(stroke, strokes.subList(from, until))) {
        unfinished.add(stroke.search);
      }
    }
    return unfinished;
  }

  private static boolean isUnfinished(Stroke stroke, List<Stroke> near) {
    String text = stroke.text;
    boolean deleted = false;
    boolean goesOnDeleting = text.length() == 1 && !isChinese(text, 0);
    for (Stroke other : near) {
      long later = other.search.timeMillis() - stroke.search.timeMillis();
      if (later >= 0 && (goesOn(text, other.text) || converts(text, other.text))) {
        return true;
      }
      deleted |= later < 0 && goesOn(text, other.text);
      goesOnDeleting |= later > 0 && goesOn(other.text, text);
    }
    return deleted && goesOnDeleting;
  }

  private static boolean goesOn(String text, String longer) {
    return longer.length() > text.length() && longer.startsWith(text);
  }

  /** As from {@code zu'qiu} to 足球, or from 足球piao to 足球票. */
  private static boolean converts(String text, String next) {
    int same = 0;
    while (same < text.length() && same < next.length() && text.charAt(same) == next.charAt(same)) {
      same++;
    }
    return same < text.length()
        && same < next.length()
        && isChinese(next, same)
        && text.chars().skip(same).allMatch(c -> (c >= 'a' && c <= 'z') || c == '\'' || c == ' ');
  }

  private static boolean isChinese(String text, int at) {
    return Character.isIdeographic(text.codePointAt(at));
  }

  private static String textOf(String query) {
    String normal = Texts.normalizeQuery(query);
    boolean space = !normal.isEmpty() && Character.isSpaceChar(query.charAt(query.length() - 1));
    return space ? normal + " " : normal;
  }
}
