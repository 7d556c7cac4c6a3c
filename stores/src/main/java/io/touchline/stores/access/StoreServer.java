package io.touchline.stores.access;

import io.touchline.stores.catalog.Catalog;
import io.touchline.stores.read.RunTally;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection to Redis or MongoDB. Writes wait for a server that is down; reads fail at once. */
public abstract class StoreServer implements AutoCloseable {
  /** What an error of the driver means. */
  protected enum Fault {
    /** The server is down, starting or failing over, so waiting may help. */
    UNAVAILABLE,
    SIGN_IN,
    REFUSED,
    /** The error is not the driver's. */
    NONE
  }

  private static final Logger LOG = LoggerFactory.getLogger(StoreServer.class);
  private static final long REFUSAL_PAUSE_MILLIS = 1000;
  private static final int REFUSALS_PER_LOG_LINE = 30;

  /** The server is there, and says no. */
  private static final class RefusedWrite extends IllegalStateException {
    RefusedWrite(String message) {
      super(message);
    }
  }

  protected final ServerAddress address;
  private boolean waitsOutRefusals;

  protected StoreServer(ServerAddress address) {
    this.address = address;
  }

  /** Reads the store's catalog, and refuses one of a newer format. */
  public abstract Catalog catalog();

  /** Adds these entries to the store's catalog, unless that is of a newer format. */
  public abstract void writeCatalog(Catalog catalog);

  /** Takes an entry out of the store's catalog, if it is there. */
  public abstract void removeFromCatalog(String entry);

  /** Reads the tallies of live runs and of replays. */
  public abstract List<RunTally> tallies();

  protected abstract Fault fault(RuntimeException error);

  /** One line on the error, with no password in it. */
  protected abstract String reason(RuntimeException error);

  /**
   * Makes sure, before a run starts, that the server is there, lets us in and takes writes.
   *
   * @return the store's catalog
   */
  public Catalog check() throws IOException {
    try {
      writeCatalog(Catalog.BARE);
      return catalog();
    } catch (RuntimeException e) {
      throw explained(e);
    }
  }

  /** Reads the catalog first, so that no answer comes from a store of a newer format. */
  public <T> T read(Function<Catalog, T> question) {
    return now(() -> question.apply(catalog()));
  }

  /** Does work that fails at once, with an UncheckedIOException, if the server is down. */
  public void doNow(Runnable work) {
    var unused =
        now(
            () -> {
              work.run();
              return true;
            });
  }

  /** The same for a question. */
  public <T> T now(Supplier<T> question) {
    try {
      return question.get();
    } catch (RuntimeException e) {
      IOException failure = explained(e);
      throw new UncheckedIOException(failure.getMessage(), failure);
    }
  }

  /** From now on, a refused write is tried again until someone has mended the cause. */
  public void waitOutRefusals() {
    waitsOutRefusals = true;
  }

  /**
   * Does work that is safe to repeat. If the server refuses it, this throws IllegalStateException
   * or {@linkplain #waitOutRefusals waits}.
   */
  public void write(Runnable work) {
    for (long refusals = 0; ; refusals++) {
      try {
        Outage.of(address).waitOut(() -> attempt(work), e -> e instanceof UncheckedIOException);
        if (refusals > 0) {
          LOG.warn("{} has taken the write that it refused", address.server());
        }
        return;
      } catch (RefusedWrite refusal) {
        if (!waitsOutRefusals) {
          throw refusal;
        } else if (refusals % REFUSALS_PER_LOG_LINE == 0) {
          LOG.error("{}; the run is held up until that is mended", refusal.getMessage());
        }
        pauseAfter(refusal);
      }
    }
  }

  /** Asks what a writer must know, and so waits as a write does. */
  public <T> T await(Supplier<T> question) {
    List<T> answer = new ArrayList<>();
    write(() -> answer.add(question.get()));
    return answer.get(0);
  }

  @Override
  public abstract void close();

  private static void pauseAfter(RefusedWrite refusal) {
    try {
      Thread.sleep(REFUSAL_PAUSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw refusal;
    }
  }

  private boolean attempt(Runnable work) {
    try {
      work.run();
      return true;
    } catch (RuntimeException e) {
      throw switch (fault(e)) {
        case UNAVAILABLE -> new UncheckedIOException(new IOException(reason(e)));
        case SIGN_IN, REFUSED ->
            new RefusedWrite(address.server() + " refused a write: " + reason(e));
        case NONE -> e;
      };
    }
  }

  private IOException explained(RuntimeException error) {
    ServerKind kind = address.kind();
    String option = "--" + kind.name().toLowerCase(Locale.ROOT);
    return new IOException(
        switch (fault(error)) {
          case UNAVAILABLE ->
              "cannot reach %s (%s); check %s, and that the server is running"
                  .formatted(address.server(), reason(error), option);
          case SIGN_IN ->
              "%s did not accept the user and password; give them in %s, or the password in %s%s"
                  .formatted(
                      address.server(),
                      option,
                      kind.passwordVariable(),
                      kind == ServerKind.MONGO
                          ? ", with ?authSource= if the user is not of the database "
                              + address.path()
                          : "");
          case REFUSED -> address.server() + " refused: " + reason(error);
          case NONE -> throw error;
        });
  }
}
