package io.touchline.schemas;

import io.touchline.coding.RecordCoder;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/**
 * How a Java type stands in a row, in types that Beam's SQL and Avro know. A record is a row of its
 * components, of which all but primitives and days may be null; an enum is its name; a sealed
 * interface is its encoded bytes. Nothing is lost on the way there and back.
 */
public record RowForm(
    FieldType type,
    Function<@Nullable Object, @Nullable Object> toRow,
    Function<@Nullable Object, @Nullable Object> fromRow) {

  private static final Map<Class<?>, FieldType> PLAIN =
      Map.of(
          Boolean.class, FieldType.BOOLEAN,
          Integer.class, FieldType.INT32,
          Long.class, FieldType.INT64,
          Double.class, FieldType.DOUBLE,
          String.class, FieldType.STRING,
          byte[].class, FieldType.BYTES,
          LocalDate.class, FieldType.logicalType(SqlTypes.DATE));

  private static final ClassValue<RowForm> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected RowForm computeValue(Class<?> type) {
          InRow own = type.getAnnotation(InRow.class);
          if (own != null) {
            return unchecked(() -> own.form().getConstructor().newInstance().get());
          } else if (type.isRecord()) {
            return ofRecord(type);
          } else if (type.isEnum()) {
            return ofEnum(type);
          } else if (type.isSealed()) {
            return encoded(RecordCoder.of(type));
          } else if (type == long[].class) {
            return of(Long.class)
                .inList(
                    (long[] numbers) -> Arrays.stream(numbers).boxed().toList(),
                    list -> list.stream().mapToLong(Long.class::cast).toArray());
          }
          FieldType plain = PLAIN.get(MethodType.methodType(type).wrap().returnType());
          Objects.requireNonNull(plain, () -> "A row has no form for " + type.getTypeName());
          return new RowForm(plain, value -> value, value -> value);
        }
      };

  public static RowForm of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /** A form in which null stands for null, and these functions convert all other values. */
  @SuppressWarnings("unchecked") // A form is given only what its type holds.
  public static <J, R> RowForm of(FieldType type, Function<J, R> toRow, Function<R, J> fromRow) {
    return new RowForm(
        type,
        value -> value == null ? null : toRow.apply((J) value),
        value -> value == null ? null : fromRow.apply((R) value));
  }

  /** The form of a type that holds a list of this one's values. */
  public <J> RowForm inList(Function<J, List<?>> toList, Function<List<?>, J> fromList) {
    return of(
        FieldType.array(type),
        (J value) -> toList.apply(value).stream().map(toRow).toList(),
        (List<?> list) -> fromList.apply(list.stream().map(fromRow).toList()));
  }

  /** For the form of a record. */
  public Schema schema() {
    return Objects.requireNonNull(type.getRowSchema());
  }

  private static RowForm ofRecord(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    List<RowForm> forms = Stream.of(components).map(RowForm::ofComponent).toList();
    Schema.Builder fields = Schema.builder();
    for (int i = 0; i < components.length; i++) {
      FieldType held = forms.get(i).type;
      // Beam gives Avro a day as a long, which Avro takes for a date only if that cannot be null.
      Class<?> declared = components[i].getType();
      boolean nullable =
          held.getNullable() || !(declared.isPrimitive() || declared == LocalDate.class);
      fields.addField(nameOf(components[i]), held.withNullable(nullable));
    }
    Schema schema = fields.build();
    Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
    Constructor<?> constructor = unchecked(() -> type.getConstructor(types));
    return of(
        FieldType.row(schema),
        (Object record) -> {
          List<@Nullable Object> cells = new ArrayList<>(components.length);
          for (RecordComponent component : components) {
            Object value = unchecked(() -> component.getAccessor().invoke(record));
            cells.add(forms.get(cells.size()).toRow.apply(value));
          }
          return Row.withSchema(schema).attachValues(cells);
        },
        (Row row) -> {
          // By name, since Beam also converts rows whose fields are in another order.
          @Nullable Object[] values = new Object[components.length];
          Arrays.setAll(values, i -> forms.get(i).fromRow.apply(row.getValue(schema.nameOf(i))));
          return unchecked(() -> constructor.newInstance(values));
        });
  }

  private static RowForm ofComponent(RecordComponent component) {
    if (!component.isAnnotationPresent(UnixTime.class)) {
      return ofGeneric(component.getGenericType());
    }
    long unit = component.getName().endsWith("Second") ? 1000 : 1;
    return new RowForm(
        FieldType.DATETIME.withNullable(true),
        value -> value instanceof Long time && time != 0 ? Instant.ofEpochMilli(time * unit) : null,
        cell -> cell instanceof ReadableInstant time ? Math.floorDiv(time.getMillis(), unit) : 0L);
  }

  private static String nameOf(RecordComponent component) {
    InRow own = component.getType().getAnnotation(InRow.class);
    if (own != null && !own.name().isEmpty()) {
      return own.name();
    }
    return component.isAnnotationPresent(UnixTime.class)
        ? component.getName().replaceFirst("(Millis|Second)$", "")
        : component.getName();
  }

  private static RowForm ofGeneric(Type type) {
    return type instanceof ParameterizedType list && list.getRawType().equals(List.class)
        ? ofGeneric(list.getActualTypeArguments()[0]).<List<?>>inList(all -> all, all -> all)
        : of((Class<?>) type);
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // It is an enum's class.
  private static RowForm ofEnum(Class<?> type) {
    return RowForm.<Enum<?>, String>of(
        FieldType.STRING, Enum::name, name -> Enum.valueOf((Class) type, name));
  }

  private static <T> RowForm encoded(RecordCoder<T> coder) {
    return RowForm.<T, byte[]>of(FieldType.BYTES, coder::toBytes, coder::fromBytes);
  }

  private static <T> T unchecked(Callable<T> reflection) {
    try {
      return reflection.call();
    } catch (Exception e) {
      throw new IllegalArgumentException("Cannot convert between a value and its row", e);
    }
  }
}
