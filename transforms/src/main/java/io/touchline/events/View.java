package io.touchline.events;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/** A user in a city looked at a topic. */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record View(@UnixTime long timeMillis, String userKey, String cityCode, String topicId)
    implements AppEvent {}
