package io.touchline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * How long {@code /api/suggest} takes through HTTP, with a million distinct queries that all have
 * enough users. One caller asks for long enough that the index is made again. It rests between
 * requests, so that quick answers do not crowd those of a busy spell out of the 99th percentile.
 */
record SuggestLatency(Rig rig, Inputs inputs) {
  private static final long QUERIES = 1_000_000;
  private static final int TARGET_MILLIS = 20;
  private static final long SECONDS = 90;
  private static final long REST_MILLIS = 10;
  private static final int WARM_UP_REQUESTS = 2000;
  private static final int SEARCHES_A_USER = 15;
  private static final Instant MONDAY = Instant.parse("2025-03-10T12:00:00Z");
  private static final ObjectMapper JSON = new ObjectMapper();

  void run() throws IOException, InterruptedException {
    rig.clear();
    int queries = (int) Math.max(100, inputs.scaled(QUERIES));
    Path searches = write(queries);
    String redis = "--redis=" + rig.redis();
    try (Jvm jvm =
        rig.start(
            rig.touchline("run", "--searches=" + searches, "--out=" + rig.out(), redis),
            Rig.HEAP)) {
      jvm.toEnd();
    }
    try (Stream<String> rows = Files.lines(rig.out().resolve("suggestions.csv"))) {
      if (rows.count() != queries + 1L) {
        throw new IOException("The run has not stored all " + queries + " queries");
      }
    }
    Table table =
        new Table(
            Table.number("suggest: %,.0f distinct queries", queries),
            "Over",
            "Prefix         ",
            "Requests",
            "Median, ms",
            "99th, ms",
            "Longest, ms",
            "Target, ms               ");
    serve(table, "a folder", "--out=" + rig.out(), queries);
    serve(table, "Redis", redis, queries);
  }

  private void serve(Table table, String name, String store, int queries)
      throws IOException, InterruptedException {
    Path log = rig.scratch().resolve("log");
    try (Jvm server = rig.start(rig.touchline("serve", "--port=0", store), Rig.HEAP)) {
      server.until(() -> Files.readString(log).contains("Ctrl-C"));
      URI page = URI.create(Files.readString(log).replaceAll("(?s).*is at (\\S+).*", "$1"));
      Random random = new Random(1);
      for (int i = 0; i < WARM_UP_REQUESTS; i++) {
        ask(page, random, 1 + i % 8, queries);
      }
      Sample[] millis = {new Sample(), new Sample()};
      long length = Math.max(5, inputs.scaled(SECONDS)) * 1_000_000_000;
      long begun = System.nanoTime();
      boolean renewed = false;
      for (int i = 0; System.nanoTime() - begun < length; i++) {
        millis[i % 2].add(
            ask(page, random, i % 2 == 0 ? 1 + random.nextInt(2) : 3 + random.nextInt(6), queries));
        Thread.sleep(REST_MILLIS);
        if (!renewed && System.nanoTime() - begun > length / 2) {
          // As a new run would. Redis is read again unasked.
          Files.setLastModifiedTime(
              rig.out().resolve("summary.json"), FileTime.from(Instant.now()));
          renewed = true;
        }
      }
      for (int kind = 0; kind < millis.length; kind++) {
        Sample tail = new Sample();
        tail.add(millis[kind].quantile(0.99));
        table.row(
            name,
            kind == 0 ? "1-2 characters" : "3-8 characters",
            millis[kind].size(),
            Table.number("%.1f", millis[kind].median()),
            tail.print("%.1f"),
            Table.number("%.1f", millis[kind].quantile(1)),
            TARGET_MILLIS + ", " + Ratio.verdictOnLimit(tail, TARGET_MILLIS));
      }
    }
  }

  /** The milliseconds for the beginning of some query, typed by some user. */
  private static double ask(URI page, Random random, int characters, int queries)
      throws IOException {
    String query = query(random.nextInt(queries));
    String prefix = query.substring(0, Math.min(characters, query.length()));
    URI uri =
        page.resolve(
            "api/suggest?prefix=%s&user=u%d"
                .formatted(URLEncoder.encode(prefix, UTF_8), random.nextInt(users(queries))));
    long begun = System.nanoTime();
    byte[] body;
    try (InputStream answer = uri.toURL().openStream()) {
      body = answer.readAllBytes();
    }
    double millis = (System.nanoTime() - begun) / 1e6;
    List<String> found = JSON.readTree(body).findValuesAsText("query");
    if (found.isEmpty() || !found.stream().allMatch(one -> one.startsWith(prefix))) {
      throw new IOException("The suggestions for " + prefix + " were " + found);
    }
    return millis;
  }

  /** Each query has three users or more, on as many days of one week. */
  private Path write(int queries) throws IOException {
    Path file = rig.scratch().resolve("searches.csv");
    Random random = new Random(1);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("time,userKey,query\n");
      for (int number = 0; number < queries; number++) {
        String query = query(number);
        int user = random.nextInt(users(queries));
        for (int i = 0; i < 3 + Integer.numberOfTrailingZeros(number + 1) / 2; i++) {
          long time = MONDAY.getEpochSecond() + (number + i) % 7 * 86_400L + random.nextInt(3600);
          out.write(time + ",u" + (user + i) % users(queries) + "," + query + "\n");
        }
      }
    }
    return file;
  }

  private static int users(int queries) {
    return 3 * queries / SEARCHES_A_USER;
  }

  /** Every other query is Chinese. The number at its end makes it distinct. */
  private static String query(int number) {
    Random random = new Random(number * 0x9E3779B97F4A7C15L);
    StringBuilder query = new StringBuilder();
    for (int i = 0; i < (number % 2 == 0 ? 7 : 3); i++) {
      query.append(
          (char) (number % 2 == 0 ? 'a' + random.nextInt(26) : 0x4E00 + random.nextInt(200)));
    }
    return query + " " + Integer.toString(number, 36);
  }
}
