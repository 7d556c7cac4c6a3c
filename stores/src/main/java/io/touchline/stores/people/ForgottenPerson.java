package io.touchline.stores.people;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.stores.catalog.StoredJson;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * An entry of a place's list of the forgotten. It holds no name, key or tag, only their hashes.
 *
 * @param length that of the key or the name, by which it is found in text; 0 if it is not looked
 *     for
 * @param spans when a player wore which tag, and was part of which team's shape
 */
public record ForgottenPerson(
    int format, boolean player, String hash, int length, List<Span> spans) {
  private static final int FORMAT = 1;
  private static final ThreadLocal<MessageDigest> SHA_256 =
      ThreadLocal.withInitial(ForgottenPerson::sha256);

  /**
   * From one instant up to, not including, another, in Unix milliseconds.
   *
   * @param of the hash of a tag, or of a team on a field
   * @param sure false where only an open-ended row of a roster says so. Such a span gives way to
   *     another player's name, since the tag may since have been handed on.
   */
  public record Span(String of, long from, long until, boolean sure) {
    boolean holds(long millis) {
      return from <= millis && millis < until;
    }
  }

  /** The key must be in Unicode's composed form, as parsers give it. */
  public static ForgottenPerson user(String key) {
    return new ForgottenPerson(FORMAT, false, ofUser(key), key.length(), List.of());
  }

  /** A name without a letter, such as a tag's number, is not looked for in text. */
  public static ForgottenPerson player(String name, List<Span> spans) {
    int length = name.codePoints().anyMatch(Character::isLetter) ? plain(name).length() : 0;
    return new ForgottenPerson(FORMAT, true, ofPlayer(name), length, joined(spans.stream()));
  }

  /**
   * Reads a stored entry.
   *
   * @throws IllegalStateException if it is damaged, or of a newer format
   */
  public static ForgottenPerson parse(String json) {
    if (!Integer.valueOf(FORMAT).equals(StoredJson.fields(json).get("format"))) {
      throw new IllegalStateException(
          "the list of forgotten people was written by a newer Touchline; upgrade to it");
    }
    return StoredJson.read(json, ForgottenPerson.class);
  }

  public String toJson() {
    return StoredJson.write(this);
  }

  /** With the spans of another entry of the same person. */
  ForgottenPerson plus(ForgottenPerson other) {
    return new ForgottenPerson(
        format, player, hash, length, joined(Stream.concat(spans.stream(), other.spans.stream())));
  }

  static String ofUser(String key) {
    return hashOf("user\n" + key);
  }

  /** The same for {@code Ana Silva} and {@code ANA_SILVA}, as a vendor or a file may write it. */
  static String ofPlayer(String name) {
    return hashOf("player\n" + plain(name));
  }

  static String ofTag(String tag) {
    return hashOf("tag\n" + tag);
  }

  static String ofTeam(String field, String team) {
    return hashOf("team\n" + field + "\n" + team);
  }

  private static String plain(String name) {
    StringBuilder plain = new StringBuilder();
    for (int at = 0; at < name.length(); at++) {
      char next = name.charAt(at);
      plain.append(Character.isSpaceChar(next) || next == '_' ? ' ' : Character.toLowerCase(next));
    }
    return plain.toString();
  }

  private static List<Span> joined(Stream<Span> spans) {
    Deque<Span> all = new ArrayDeque<>();
    spans
        .sorted(
            Comparator.comparing(Span::of).thenComparing(Span::sure).thenComparingLong(Span::from))
        .forEachOrdered(
            next -> {
              Span last = all.peekLast();
              if (last != null
                  && last.of.equals(next.of)
                  && last.sure == next.sure
                  && next.from <= last.until) {
                all.removeLast();
                all.add(new Span(last.of, last.from, Math.max(last.until, next.until), last.sure));
              } else {
                all.add(next);
              }
            });
    return List.copyOf(all);
  }

  private static String hashOf(String text) {
    byte[] digest = SHA_256.get().digest(("touchline forgotten " + text).getBytes(UTF_8));
    return HexFormat.of().formatHex(digest, 0, 16);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }
}
