package io.touchline.pipelines.io.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.touchline.pipelines.io.amqp.Connection.Delivery;
import io.touchline.stores.read.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Says when a queue must not be consumed again. A quorum queue drops a message after 20 deliveries,
 * and each connection that ends spends one for all that it has not acknowledged. A message's count
 * is only learnt by spending one, so a file warns the readers that follow. Safe for many threads.
 *
 * <p>Reading stops until a checkpoint finishes once three connections have had messages and been
 * lost without one. If a message came for the 15th time and was again not acknowledged, it stops
 * until the user deletes that file. A client cannot ask for a queue's limit.
 */
final class DeliveryLimit {
  private static final int NEAR = 15;

  /** So many connections may get messages between two finished checkpoints. */
  private static final int CONNECTIONS = 3;

  private final Path folder;
  private final Path warning;
  private int connections;
  private @Nullable Delivery lastNearLimit;

  DeliveryLimit(AmqpQueue queue, Path folder) {
    this.folder = folder;
    String which = String.join("/", queue.address().server(), queue.virtualHost(), queue.name());
    warning =
        folder.resolve("touchline-near-limit-" + UUID.nameUUIDFromBytes(which.getBytes(UTF_8)));
  }

  synchronized void received(Delivery delivery) throws IOException {
    if (delivery.number() == 1) {
      connections++;
      lastNearLimit = null;
    }
    if (delivery.mayBeRedelivered() && delivery.earlierDeliveries() + 1 >= NEAR) {
      if (lastNearLimit == null) {
        warn();
      }
      lastNearLimit = delivery;
    }
  }

  private void warn() throws IOException {
    try {
      Files.createDirectories(folder);
      Files.write(warning, new byte[0]);
    } catch (IOException e) {
      throw new IOException(
          "cannot note that messages near the queue's delivery limit (%s); give --amqpNotes a folder that can be written"
              .formatted(FileErrors.reason(e)));
    }
  }

  synchronized void checkpointFinished() {
    connections = 0;
  }

  /** The broker has taken the acknowledgement of all up to this delivery. */
  synchronized void confirmed(Delivery upTo) throws IOException {
    Delivery near = lastNearLimit;
    if (near != null
        && near.connection().equals(upTo.connection())
        && near.number() <= upTo.number()) {
      Files.deleteIfExists(warning);
      lastNearLimit = null;
    }
  }

  /** Why not to consume now, with the cure. */
  synchronized Optional<String> objection() {
    if (Files.exists(warning)) {
      return Optional.of(
          ("its messages have been delivered %d times or more, and a quorum queue drops them after 20;"
                  + " mend what stops the run, raise the queue's delivery-limit by a policy, and then delete %s")
              .formatted(NEAR, warning));
    }
    return connections < CONNECTIONS
        ? Optional.empty()
        : Optional.of(
            ("%d connections were lost with no checkpoint finished, and each spends one of a message's deliveries;"
                    + " mend what holds checkpoints up, such as a store that is down, and reading goes on by itself")
                .formatted(connections));
  }
}
