package io.touchline.events;

import io.touchline.coding.RecordCoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.DefaultCoder;

/**
 * The events of one message, or of one chunk of a file. They travel together, and packed, because a
 * Beam element costs more than all the work on an event.
 *
 * <p>{@link #views}, {@link #searches} and {@link #calls} unpack them anew at each call.
 */
@DefaultCoder(RecordCoder.class)
public record EventBatch(
    @Internal byte[] packedViews, @Internal byte[] packedSearches, @Internal byte[] packedCalls) {

  @Internal
  public EventBatch {}

  public static EventBatch of(List<View> views, List<Search> searches, List<Call> calls) {
    Packer v = new Packer();
    Packer s = new Packer();
    Packer c = new Packer();
    for (View view : views) {
      v.number(view.timeMillis()).text(view.userKey()).text(view.cityCode()).text(view.topicId());
    }
    for (Search search : searches) {
      s.number(search.timeMillis()).text(search.userKey()).text(search.query());
      s.flag(search.clear());
    }
    for (Call call : calls) {
      c.number(call.timeMillis()).text(call.counter()).number(call.count()).nullable(call.id());
    }
    return new EventBatch(v.take(), s.take(), c.take());
  }

  public List<View> views() {
    return unpack(
        packedViews,
        in -> new View(in.getLong(), Packer.text(in), Packer.text(in), Packer.text(in)));
  }

  public List<Search> searches() {
    return unpack(
        packedSearches,
        in -> new Search(in.getLong(), Packer.text(in), Packer.text(in), Packer.flag(in)));
  }

  public List<Call> calls() {
    return unpack(
        packedCalls,
        in ->
            new Call(
                in.getLong(),
                Packer.text(in),
                in.getLong(),
                Packer.flag(in) ? Packer.text(in) : null));
  }

  public boolean isEmpty() {
    return packedViews.length + packedSearches.length + packedCalls.length == 0;
  }

  private static <T> List<T> unpack(byte[] packed, Function<ByteBuffer, T> next) {
    List<T> events = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(packed); in.hasRemaining(); ) {
      events.add(next.apply(in));
    }
    return events;
  }
}
