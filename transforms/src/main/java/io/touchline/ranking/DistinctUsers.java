package io.touchline.ranking;

import io.touchline.coding.ByteReader;
import io.touchline.coding.TextDictionary;
import io.touchline.coding.Words;
import java.util.Arrays;
import java.util.List;

/** Counts the distinct users of each topic in each window of one block, in memory. */
final class DistinctUsers {
  /** So many views are decoded, and their entries fetched, at a time. */
  private static final int GROUP = 128;

  /** A topic's place in {@link #rises}: one for each window, and one after the last. */
  private static final int ROW = Integer.SIZE + 1;

  private final WindowBlocks blocks;
  private final TextDictionary cities = new TextDictionary();
  private final TextDictionary topics = new TextDictionary();
  private final TextDictionary longUsers = new TextDictionary();
  private final Visits visits = new Visits();

  /** How many more users each topic has in each window than in the one before. */
  private int[] rises = new int[ROW];

  /** The ids of the topics that the pack has named so far. */
  private int[] byNumber = new int[64];

  private int named;
  private final int[] topicOf = new int[GROUP];
  private final long[] userOf = new long[GROUP];
  private final int[] windowsOf = new int[GROUP];

  DistinctUsers(WindowBlocks blocks) {
    this.blocks = blocks;
  }

  /**
   * Adds a pack of views. Each is the first window of the block that no longer holds it, its
   * topic's number in the pack, the city and the topic if that number is new, and the user.
   */
  void add(byte[] pack) {
    named = 0;
    for (ByteReader in = new ByteReader(pack); in.hasMore(); ) {
      int views = decodeGroup(pack, in);
      visits.fetch(topicOf, userOf, views);
      count(views);
    }
  }

  private int decodeGroup(byte[] pack, ByteReader in) {
    int views = 0;
    for (; views < GROUP && in.hasMore(); views++) {
      windowsOf[views] = blocks.windowsOf((int) in.unsigned() - blocks.windowDays(), 0);
      int number = (int) in.unsigned();
      if (number == named) {
        name(in.textId(topics, in.textId(cities, 0)));
      }
      topicOf[views] = byNumber[number];
      int from = in.skipText();
      userOf[views] = userIn(pack, from, in.position());
    }
    return views;
  }

  private void name(int topic) {
    byNumber = named < byNumber.length ? byNumber : Arrays.copyOf(byNumber, 2 * named);
    byNumber[named++] = topic;
    if (topic * ROW == rises.length) {
      rises = Arrays.copyOf(rises, Math.multiplyExact(2, rises.length));
    }
  }

  /** A short name is its own number, with its length in the lowest byte, where no other has one. */
  private long userIn(byte[] pack, int from, int to) {
    return to - from < Long.BYTES
        ? Words.at(pack, from - 1, to)
        : (longUsers.idOf(0, pack, from, to) + 1L) << Byte.SIZE;
  }

  /** The windows that a view is new to lie side by side, since all views are in equally many. */
  private void count(int views) {
    for (int i = 0; i < views; i++) {
      int fresh = visits.add(topicOf[i], userOf[i], windowsOf[i]);
      int first = topicOf[i] * ROW + Integer.numberOfTrailingZeros(fresh);
      rises[first]++;
      rises[first + Integer.bitCount(fresh)]--;
    }
  }

  /** Gives up the scores, as of a block that starts on this day, and begins again. */
  void moveScoresTo(ScoresBuilder scores, int firstDay) {
    String[] cityNames = new String[cities.size()];
    Arrays.setAll(cityNames, cities::text);
    for (int topic = 0; topic < topics.size(); topic++) {
      String city = cityNames[topics.scope(topic)];
      String name = topics.text(topic);
      for (int window = 0, users = 0; window < blocks.blockDays(); window++) {
        users += rises[topic * ROW + window];
        scores.add(city, firstDay + window, name, users);
      }
    }
    Arrays.fill(rises, 0, topics.size() * ROW, 0);
    List.of(cities, topics, longUsers).forEach(TextDictionary::clear);
    visits.clear();
  }
}
