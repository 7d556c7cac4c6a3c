package io.touchline.pipelines.io.redis;

import io.touchline.intake.StreamName;
import io.touchline.pipelines.graph.Account;
import io.touchline.pipelines.lists.Blocking;
import io.touchline.stores.redis.RedisWriter;
import java.util.EnumMap;
import java.util.Map;
import org.apache.beam.sdk.transforms.SerializableBiConsumer;

/**
 * Takes what is blocked out of the rankings that Redis holds already, whichever run wrote them. A
 * stream's account is its cue: that comes once in a replay and, live, at each start and after each
 * change to the list, also when the run is idle.
 */
final class RemoveBlocked implements SerializableBiConsumer<RedisWriter, Account> {
  private final Blocking blocking;
  private final Map<StreamName, String> applied = new EnumMap<>(StreamName.class);

  RemoveBlocked(Blocking blocking) {
    this.blocking = blocking;
  }

  @Override
  public void accept(RedisWriter writer, Account account) {
    StreamName stream = account.tally().stream();
    String list = blocking.changes().token();
    if (list.equals(applied.get(stream))) {
      return;
    } else if (stream == StreamName.VIEWS) {
      writer.eraser().topics(blocking::blocksTopic);
    } else if (stream == StreamName.SEARCHES) {
      writer.eraser().queries(blocking::blocksQuery);
    }
    applied.put(stream, list);
  }
}
