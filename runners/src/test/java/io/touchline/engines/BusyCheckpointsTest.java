package io.touchline.engines;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class BusyCheckpointsTest {
  private final AtomicLong activity = new AtomicLong();
  private final BusyCheckpoints checkpoints = new BusyCheckpoints(activity::get);
  private final List<CompletableFuture<Long>> asked = new ArrayList<>();

  @Test
  void asksUntilOneHasCoveredAllActivity() {
    assertThat(askedAfterTick()).as("at the start").isEqualTo(1);
    asked.get(0).completeExceptionally(new IllegalStateException("not all tasks are running"));
    assertThat(askedAfterTick()).as("after a failure").isEqualTo(2);
    activity.incrementAndGet();
    assertThat(askedAfterTick()).as("while one is under way").isEqualTo(2);
    asked.get(1).complete(1L);
    assertThat(askedAfterTick()).as("for what happened during it").isEqualTo(3);
    asked.get(2).complete(2L);
    assertThat(askedAfterTick()).as("idle").isEqualTo(3);
  }

  @Test
  void aStopWaitsForTheLastAndAsksForNoMore() {
    askedAfterTick();
    CompletableFuture<?> stopped = checkpoints.stop();
    assertThat(stopped).isNotDone();

    asked.get(0).completeExceptionally(new IllegalStateException("expired"));

    assertThat(stopped).isCompleted();
    assertThat(askedAfterTick()).isEqualTo(1);
  }

  private int askedAfterTick() {
    checkpoints.tick(
        () -> {
          CompletableFuture<Long> next = new CompletableFuture<>();
          asked.add(next);
          return next;
        });
    return asked.size();
  }
}
