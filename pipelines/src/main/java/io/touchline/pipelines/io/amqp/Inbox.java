package io.touchline.pipelines.io.amqp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.touchline.pipelines.io.amqp.Connection.Delivery;
import io.touchline.pipelines.io.brokers.Activity;
import io.touchline.stores.access.Outage;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.apache.beam.sdk.io.UnboundedSource.CheckpointMark;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Consumes a queue on a thread of its own, connecting again whenever it must, so that the reader
 * never waits for the broker. A message that was handed on before is passed over.
 */
final class Inbox implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

  /** How long closing waits for the broker to confirm the last acknowledgement. */
  private static final Duration LAST_CONFIRMATION = Duration.ofSeconds(5);

  /** RabbitMQ's consumer timeout: by then it has taken back a lost connection's messages. */
  private static final Duration LAST_REDELIVERY = Duration.ofMinutes(30);

  private final AmqpQueue queue;
  private final int prefetch;
  private final Ledger ledger;
  private final Outage outage;
  private final Path folder;
  private final DeliveryLimit limit;
  private final Thread thread = daemon(this::run);
  private final ExecutorService confirmations = Executors.newSingleThreadExecutor(Inbox::daemon);
  private volatile UnreadMessages deliveries;
  private volatile Backlog backlog;
  private @Nullable Delivery last;
  private volatile @Nullable Connection current;
  private volatile @Nullable Long consumingSinceNanos;
  private volatile @Nullable Throwable failure;
  private volatile boolean closed;

  Inbox(AmqpQueue queue, int prefetch, Ledger ledger, Path folder) {
    this.folder = folder;
    this.limit = new DeliveryLimit(queue, folder);
    this.deliveries = new UnreadMessages(folder);
    this.ledger = ledger;
    this.backlog = new Backlog(0, prefetch);
    this.queue = queue;
    this.prefetch = prefetch;
    this.outage = Outage.of(queue.address());
  }

  static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "touchline-amqp");
    thread.setDaemon(true);
    return thread;
  }

  void start() {
    thread.start();
  }

  /** The next message, if one is here. Those of a lost connection are dropped: they come again. */
  @Nullable Delivery poll() throws IOException {
    Throwable failed = failure;
    if (failed != null) {
      throw new IOException(Outage.reason(failed), failed);
    }
    for (Delivery next; (next = deliveries.poll()) != null; ) {
      Backlog ofConnection = backlog;
      if (next.connection().equals(current)) {
        last = next;
        ofConnection.taken(next.number());
        if (ledger.enter(next)) {
          return next;
        }
        Activity.note(); // No step sees a repeat, yet it waits for its acknowledgement.
      }
    }
    backlog.foundNone();
    if (hasConsumedFor(LAST_REDELIVERY)) {
      ledger.stopAwaiting();
    }
    return null;
  }

  /** Acknowledges, when it is finalized on any thread, all that has been polled by now. */
  CheckpointMark acknowledgement() {
    Delivery upTo = last;
    return () -> {
      limit.checkpointFinished();
      if (upTo != null) {
        acknowledge(upTo);
      }
    };
  }

  private void acknowledge(Delivery upTo) throws IOException {
    Backlog ofConnection = backlog;
    if (!closed && upTo.connection().equals(current) && ledger.isHeld(upTo)) {
      ledger.acknowledging(upTo);
      ofConnection.acknowledged(upTo.number());
      upTo.connection().acknowledge(upTo.number());
      try {
        confirmations.execute(() -> confirm(upTo));
      } catch (RejectedExecutionException closedMeanwhile) {
        LOG.debug("an acknowledgement stays in doubt", closedMeanwhile);
      }
    }
  }

  private void confirm(Delivery upTo) {
    try {
      upTo.connection().roundTrip();
      ledger.confirmed(upTo);
      limit.confirmed(upTo);
    } catch (IOException e) {
      LOG.debug("an acknowledgement stays in doubt", e);
    }
  }

  boolean isOfBacklog(Delivery delivery) {
    return !delivery.connection().equals(current) || backlog.holds(delivery.number());
  }

  /** Whether all that waited in the queue when the present connection was made has been polled. */
  boolean isPastBacklog() {
    return backlog.isTaken();
  }

  boolean hasConsumedFor(Duration time) {
    Long since = consumingSinceNanos;
    return since != null && System.nanoTime() - since >= time.toNanos();
  }

  @Override
  public void close() {
    closed = true;
    try {
      deliveries.close(); // A full one holds up the connection, and so the last confirmation.
    } catch (IOException e) {
      LOG.debug("a temporary file was not closed", e);
    }
    confirmations.shutdown();
    try {
      confirmations.awaitTermination(LAST_CONFIRMATION.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Connection connection = current;
    if (connection != null) {
      connection.close();
    } else {
      thread.interrupt();
    }
  }

  private void run() {
    try {
      outage.waitOut(this::consume, e -> e instanceof IOException);
    } catch (Throwable e) { // Errors too: a thread that died unseen would look like an idle queue.
      failure = e;
    }
  }

  private boolean consume() throws IOException {
    try {
      awaitNoObjection();
      try (Connection connection = queue.connect();
          UnreadMessages spool = new UnreadMessages(folder)) {
        Backlog waiting = new Backlog(connection.waiting().orElse(0), prefetch);
        deliveries = spool;
        backlog = waiting;
        current = connection;
        if (!closed) {
          daemon(() -> recount(connection, waiting)).start();
          connection.consume(prefetch, this::started, next -> received(next, spool, waiting));
        }
      }
    } catch (IOException e) {
      if (!closed) {
        throw e;
      }
    } finally {
      current = null;
      consumingSinceNanos = null;
    }
    return true;
  }

  /** Looks ten times a second, and complains once a minute. */
  private void awaitNoObjection() throws InterruptedIOException {
    for (long looks = 0; !closed; looks++) {
      Optional<String> objection = limit.objection();
      if (objection.isEmpty()) {
        return;
      }
      if (looks % 600 == 0) {
        outage.refused();
        LOG.error("Queue {} is not being read: {}", queue.name(), objection.get());
      }
      try {
        Thread.sleep(100);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("stopped while the queue was not being read");
      }
    }
    throw new InterruptedIOException("stopped before connecting");
  }

  private void recount(Connection connection, Backlog waiting) {
    while (connection.equals(current) && !waiting.isTaken()) {
      try {
        Thread.sleep(Backlog.RECOUNT.toMillis());
        if (connection.equals(current)) {
          connection.waiting().ifPresent(waiting::counted);
        }
      } catch (IOException e) {
        LOG.debug("the length of the queue is not known", e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }

  private void started() {
    consumingSinceNanos = System.nanoTime();
    outage.over();
  }

  /** After a failure none may follow, as its acknowledgement would cover the one that failed. */
  private void received(Delivery delivery, UnreadMessages spool, Backlog waiting) {
    try {
      limit.received(delivery);
      waiting.received(delivery.number(), delivery.body().length);
      if (failure == null) {
        spool.add(delivery);
      }
    } catch (IOException e) {
      failure = e;
    } catch (InterruptedException e) {
      failure = e;
      Thread.currentThread().interrupt();
    }
  }
}
