package io.touchline.stores.read;

import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Answers from an index of a store's queries. The first question makes the index. After that a
 * thread makes a new one whenever the store has changed, while the one before goes on answering.
 */
public final class Suggester implements AutoCloseable {
  /** How many days of searches are suggested. */
  public static final int DAYS = 7;

  private static final long LEAST_REST_MILLIS = 500;

  /** A store that is read again and again is left alone for this many times as long. */
  private static final int REST_FACTOR = 20;

  private final @Nullable Supplier<?> edition;
  private final Consumer<ObjLongConsumer<String>> source;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          work -> {
            Thread daemon = new Thread(work, "suggestions");
            daemon.setDaemon(true);
            return daemon;
          });

  private volatile @Nullable SuggestionIndex index;
  private @Nullable Object indexed;

  /**
   * @param edition gives something that stays equal only while the store's queries are the same;
   *     null if the store cannot tell, and must be read again and again
   * @param source gives each query with its users; of several numbers the greatest counts
   */
  public Suggester(@Nullable Supplier<?> edition, Consumer<ObjLongConsumer<String>> source) {
    this.edition = edition;
    this.source = source;
  }

  public Stream<String> matching(QueryPrefix prefix, int minUsers) {
    SuggestionIndex known = index;
    return (known == null ? first() : known).matching(prefix, minUsers);
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  private synchronized SuggestionIndex first() {
    if (index == null) {
      refreshLater(read());
    }
    return Objects.requireNonNull(index);
  }

  private void refresh() {
    long millis = 0;
    try {
      millis = read();
    } catch (RuntimeException e) {
      // A request asks the store for other things too, and so tells its caller what is wrong.
      LoggerFactory.getLogger(Suggester.class).debug("The suggestions stay as they were", e);
    } finally {
      refreshLater(millis);
    }
  }

  private void refreshLater(long tookMillis) {
    if (!thread.isShutdown()) {
      long rest = Math.max(LEAST_REST_MILLIS, edition == null ? REST_FACTOR * tookMillis : 0);
      var unused = thread.schedule(this::refresh, rest, TimeUnit.MILLISECONDS);
    }
  }

  /** Returns how many milliseconds it took. */
  private long read() {
    long begun = System.nanoTime();
    Object now = edition == null ? null : edition.get();
    if (now == null || !now.equals(indexed)) {
      index = new SuggestionIndex(source);
      indexed = now;
    }
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - begun);
  }
}
