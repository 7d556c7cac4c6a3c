package io.touchline.coding;

import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes and reads the values of one type. */
interface Codec {
  void write(Object value, ByteSink out);

  Object read(ByteBuffer in);

  default void writeNullable(@Nullable Object value, ByteSink out) {
    out.room(1).put((byte) (value == null ? 0 : 1));
    if (value != null) {
      write(value, out);
    }
  }

  default @Nullable Object readNullable(ByteBuffer in) {
    return in.get() == 0 ? null : read(in);
  }

  static <T> Codec of(
      Class<T> type, BiConsumer<T, ByteSink> writer, Function<ByteBuffer, T> reader) {
    return new Codec() {
      @Override
      public void write(Object value, ByteSink out) {
        writer.accept(type.cast(value), out);
      }

      @Override
      public Object read(ByteBuffer in) {
        return reader.apply(in);
      }
    };
  }
}
