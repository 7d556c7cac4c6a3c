package io.touchline.schemas;

import io.touchline.coding.RecordCoder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.schemas.SchemaProvider;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The Beam schema of a record, as its {@link RowForm} has it. A value asks for it with
 * {@code @DefaultSchema(RecordSchema.class)}, beside its {@link RecordCoder}.
 */
public final class RecordSchema implements SchemaProvider {
  private static final long serialVersionUID = 1;
  private static final ThreadLocal<Boolean> HIDDEN = ThreadLocal.withInitial(() -> false);

  /**
   * Adds steps to a graph while Beam finds no schemas. It prefers a schema to a coder, and would
   * encode these steps' elements as rows: slowly, and in other bytes than checkpoints hold.
   */
  public static <T> T hiddenFrom(Supplier<T> steps) {
    boolean before = isHidden();
    HIDDEN.set(true);
    try {
      return steps.get();
    } finally {
      HIDDEN.set(before);
    }
  }

  /** Whether this thread is within {@link #hiddenFrom}. */
  public static boolean isHidden() {
    return HIDDEN.get();
  }

  /**
   * A coder that gives its collection the schema. Bounded, it is the one that Beam gives a
   * program's own steps, since Flink flattens only collections of one coder. Live, it writes the
   * bytes of {@link RecordCoder}, which a program's checkpoints may hold.
   */
  public static <T> Coder<T> coder(Class<T> type, boolean live) {
    return live
        ? new WithRecordBytes<>(type)
        : SchemaCoder.of(
            RowForm.of(type).schema(),
            TypeDescriptor.of(type),
            new ToRow<>(type),
            new FromRow<>(type));
  }

  @Override
  public <T> @Nullable Schema schemaFor(TypeDescriptor<T> type) {
    return isHidden() ? null : RowForm.of(type.getRawType()).schema();
  }

  @Override
  public <T> SerializableFunction<T, Row> toRowFunction(TypeDescriptor<T> type) {
    return new ToRow<>(type.getRawType());
  }

  @Override
  public <T> SerializableFunction<Row, T> fromRowFunction(TypeDescriptor<T> type) {
    return new FromRow<>(type.getRawType());
  }

  // Records, since Beam compares two coders by their functions.

  private record ToRow<T>(Class<?> type) implements SerializableFunction<T, Row> {
    @Override
    public Row apply(T value) {
      return (Row) Objects.requireNonNull(RowForm.of(type).toRow().apply(value));
    }
  }

  private record FromRow<T>(Class<?> type) implements SerializableFunction<Row, T> {
    @Override
    @SuppressWarnings("unchecked") // The type is T's.
    public T apply(Row row) {
      return (T) Objects.requireNonNull(RowForm.of(type).fromRow().apply(row));
    }
  }

  /** A program's checkpoints may hold this class, by its name and field. */
  private static final class WithRecordBytes<T> extends SchemaCoder<T> {
    private static final long serialVersionUID = 1;

    private final RecordCoder<T> bytes;

    WithRecordBytes(Class<T> type) {
      super(
          RowForm.of(type).schema(),
          TypeDescriptor.of(type),
          new ToRow<>(type),
          new FromRow<>(type));
      bytes = RecordCoder.of(type);
    }

    @Override
    public void encode(T value, OutputStream out) throws IOException {
      bytes.encode(value, out);
    }

    @Override
    public T decode(InputStream in) throws IOException {
      return bytes.decode(in);
    }

    @Override
    public void verifyDeterministic() throws NonDeterministicException {
      bytes.verifyDeterministic();
    }

    @Override
    public boolean consistentWithEquals() {
      return bytes.consistentWithEquals();
    }

    @Override
    public String toString() {
      return bytes + " with a schema";
    }
  }
}
