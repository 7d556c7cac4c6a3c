package io.touchline.events;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * One or more calls of an API.
 *
 * @param id tells a repeated delivery: calls with the same counter and id count once. A placeholder
 *     such as {@code undefined} is no id.
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record Call(@UnixTime long timeMillis, String counter, long count, @Nullable String id)
    implements AppEvent {}
