package io.touchline.events;

import io.touchline.coding.ByteReader;
import io.touchline.coding.ByteWriter;
import io.touchline.coding.RecordCoder;
import io.touchline.schemas.RecordSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * The events of one message, or of one chunk of a file. They travel together, and packed, because a
 * Beam element costs more than all the work on an event.
 *
 * <p>{@link #views}, {@link #searches} and {@link #calls} unpack them anew at each call.
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record EventBatch(byte[] packedViews, byte[] packedSearches, byte[] packedCalls) {
  public static EventBatch of(List<? extends AppEvent> events) {
    ByteWriter views = new ByteWriter();
    ByteWriter searches = new ByteWriter();
    ByteWriter calls = new ByteWriter();
    for (AppEvent event : events) {
      if (event instanceof View v) {
        views.unsigned(v.timeMillis()).text(v.cityCode()).text(v.topicId()).text(v.userKey());
      } else if (event instanceof Search search) {
        writeSearch(search, searches);
      } else if (event instanceof Call c) {
        writeId(c.id(), calls.unsigned(c.timeMillis()).text(c.counter()).unsigned(c.count()));
      }
    }
    return new EventBatch(views.take(), searches.take(), calls.take());
  }

  public List<View> views() {
    return unpack(
        packedViews,
        in -> {
          long timeMillis = in.unsigned();
          String city = in.text();
          String topic = in.text();
          return new View(timeMillis, in.text(), city, topic);
        });
  }

  public List<Search> searches() {
    return readSearches(packedSearches);
  }

  public List<Call> calls() {
    return unpack(
        packedCalls,
        in -> new Call(in.unsigned(), in.text(), in.unsigned(), in.flag() ? in.text() : null));
  }

  public boolean isEmpty() {
    return packedViews.length + packedSearches.length + packedCalls.length == 0;
  }

  public static void writeSearch(Search search, ByteWriter out) {
    out.unsigned(search.timeMillis()).text(search.userKey()).text(search.query());
    out.flag(search.clear());
  }

  public static List<Search> readSearches(byte[] packed) {
    return unpack(packed, in -> new Search(in.unsigned(), in.text(), in.text(), in.flag()));
  }

  static void writeId(@Nullable String id, ByteWriter out) {
    out.flag(id != null);
    if (id != null) {
      out.text(id);
    }
  }

  private static <T> List<T> unpack(byte[] packed, Function<ByteReader, T> next) {
    List<T> events = new ArrayList<>();
    for (ByteReader in = new ByteReader(packed); in.hasMore(); ) {
      events.add(next.apply(in));
    }
    return events;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EventBatch that
        && Arrays.equals(packedViews, that.packedViews)
        && Arrays.equals(packedSearches, that.packedSearches)
        && Arrays.equals(packedCalls, that.packedCalls);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(new byte[][] {packedViews, packedSearches, packedCalls});
  }

  @Override
  public String toString() {
    return "EventBatch[%d views, %d searches, %d calls]"
        .formatted(views().size(), searches().size(), calls().size());
  }
}
