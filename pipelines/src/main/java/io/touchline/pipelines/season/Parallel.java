package io.touchline.pipelines.season;

import java.io.IOException;
import java.util.Collection;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.io.function.IOConsumer;

/** Work on files, on all cores. */
final class Parallel {
  private Parallel() {}

  /** After a failure it starts no more, and throws only when the work under way has ended. */
  static <T> void forEach(Collection<T> items, IOConsumer<T> work) throws IOException {
    Queue<Exception> failures = new ConcurrentLinkedQueue<>();
    items.parallelStream()
        .forEach(
            item -> {
              try {
                if (failures.isEmpty()) {
                  work.accept(item);
                }
              } catch (IOException | RuntimeException e) {
                failures.add(e);
              }
            });
    if (failures.peek() instanceof IOException failure) {
      throw failure;
    } else if (failures.peek() instanceof RuntimeException failure) {
      throw failure;
    }
  }
}
