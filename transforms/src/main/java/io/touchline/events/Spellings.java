package io.touchline.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.coding.ByteReader;
import io.touchline.coding.ByteWriter;
import io.touchline.coding.Words;
import io.touchline.text.Bytes;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds ids that differ only in letter case, in bounded memory. Past {@link #MOST} ids it keeps a
 * sample, chosen by a hash that ignores case. So an id's spellings stay or go together, and the
 * sample is the same however the input was shared out.
 */
final class Spellings {
  static final int MOST = 4096;
  private static final int RECENT_BITS = 14;
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = ONES << 7;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** An id's first and last spelling, in the order of their bytes. */
  private record Range(byte[] first, byte[] last) {}

  private final Map<Long, Range> byHash = new HashMap<>();

  /** Hashes of ids as they were written lately. Most ids come again and again, and add nothing. */
  private final long[] recent = new long[1 << RECENT_BITS];

  /** An id is kept if its hash starts with so many zero bits. */
  private int zeros;

  /** Adds the next text of a pack. */
  void add(byte[] pack, ByteReader in) {
    int from = in.skipText();
    int to = in.position();
    long hash = 0;
    long written = 0;
    long bits = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Words.at(pack, at, to);
      bits |= word;
      hash = mix(hash, word | capitals(word));
      written = mix(written, word);
    }
    if ((bits & HIGH_BITS) != 0) {
      sample(hashBeyondAscii(Bytes.text(pack, from, to)), written, pack, from, to);
    } else if ((bits & (0x40 * ONES)) != 0) { // Or it has no letter, and so one spelling.
      sample(hash, written, pack, from, to);
    }
  }

  /** Takes the hash that ignores case, and one of the id as it is written. */
  private void sample(long hash, long written, byte[] pack, int from, int to) {
    int slot = (int) written & (recent.length - 1);
    if (Long.numberOfLeadingZeros(hash) >= zeros && recent[slot] != written) {
      recent[slot] = written;
      add(hash, pack, from, to);
    }
  }

  private void add(long hash, byte[] pack, int from, int to) {
    Range known = byHash.get(hash);
    if (known == null) {
      byte[] id = Arrays.copyOfRange(pack, from, to);
      byHash.put(hash, new Range(id, id));
      while (byHash.size() > MOST) {
        thin(zeros + 1);
      }
    } else if (Arrays.compare(pack, from, to, known.first, 0, known.first.length) < 0) {
      byHash.put(hash, new Range(Arrays.copyOfRange(pack, from, to), known.last));
    } else if (Arrays.compare(pack, from, to, known.last, 0, known.last.length) > 0) {
      byHash.put(hash, new Range(known.first, Arrays.copyOfRange(pack, from, to)));
    }
  }

  /** The two spellings of one id, if any id has several. */
  Optional<List<String>> example() {
    return byHash.values().stream()
        .filter(range -> !Arrays.equals(range.first, range.last))
        .min(Comparator.comparing(Range::first, Arrays::compare))
        .map(range -> List.of(new String(range.first, UTF_8), new String(range.last, UTF_8)));
  }

  byte[] packed() {
    ByteWriter out = new ByteWriter().unsigned(zeros);
    for (Range range : byHash.values()) {
      for (byte[] id : List.of(range.first, range.last)) {
        out.unsigned(id.length).bytes(id, 0, id.length);
      }
    }
    return out.take();
  }

  /** Adds what another has {@link #packed}. */
  void merge(byte[] pack) {
    ByteReader in = new ByteReader(pack);
    thin(Math.max(zeros, (int) in.unsigned()));
    while (in.hasMore()) {
      add(pack, in);
    }
  }

  private void thin(int toZeros) {
    zeros = toZeros;
    byHash.keySet().removeIf(hash -> Long.numberOfLeadingZeros(hash) < toZeros);
  }

  /** Has the bit that makes a letter small, in each byte of ASCII that is a capital. */
  private static long capitals(long word) {
    return ((word + (0x80 - 'A') * ONES) & ~(word + (0x7F - 'Z') * ONES) & HIGH_BITS) >>> 2;
  }

  private static long hashBeyondAscii(String id) {
    char[] small = id.toCharArray();
    for (int i = 0; i < small.length; i++) {
      small[i] = Character.toLowerCase(Character.toUpperCase(small[i]));
    }
    byte[] bytes = new String(small).getBytes(UTF_8);
    return hash(bytes, 0, bytes.length);
  }

  private static long hash(byte[] bytes, int from, int to) {
    long hash = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      hash = mix(hash, Words.at(bytes, at, to));
    }
    return hash;
  }

  /**
   * Ids of one hash are taken for one id, so every bit must reach all others before the next word
   * comes. One product carries a word's last bytes only to a few bits, which that word can undo.
   */
  private static long mix(long hash, long word) {
    long mixed = (hash ^ word) * GOLDEN_RATIO;
    mixed = (mixed ^ (mixed >>> 32)) * GOLDEN_RATIO;
    return mixed ^ (mixed >>> 32);
  }
}
