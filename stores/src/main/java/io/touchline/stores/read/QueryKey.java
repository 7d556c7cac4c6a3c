package io.touchline.stores.read;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The form in which a reader compares queries with what someone has typed. Two texts that the
 * pipeline takes for one query have one key. The key also drops the joiners that a query keeps, and
 * the final form of sigma, since both depend on a letter that may not have been typed yet.
 */
public final class QueryKey {
  private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
  private static final Pattern SPACES = Pattern.compile("[\\p{javaWhitespace}\\x85]+");

  private QueryKey() {}

  /** The text in NFKC and lower case, trimmed, with each run of white space as one space. */
  public static String of(String text) {
    return untrimmed(text).strip();
  }

  /** The same with a space at either end where the text has any. */
  static String untrimmed(String text) {
    if (isPlain(text)) {
      return text;
    }
    String lower = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    String shown =
        INVISIBLE.matcher(lower).replaceAll("").replace("i\u0307", "i").replace('ς', 'σ');
    return SPACES.matcher(Normalizer.normalize(shown, Normalizer.Form.NFKC)).replaceAll(" ");
  }

  /** Whether it is its own key at a glance: small ASCII letters, digits, Chinese, single spaces. */
  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!((c >= ' ' && c <= '@') || (c >= 'a' && c <= 'z') || (c >= 0x4E00 && c <= 0x9FFF))) {
        return false;
      }
    }
    return !text.contains("  ");
  }
}
