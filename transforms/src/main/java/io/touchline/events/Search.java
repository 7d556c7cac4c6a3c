package io.touchline.events;

import io.touchline.coding.RecordCoder;
import io.touchline.schemas.RecordSchema;
import io.touchline.schemas.UnixTime;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * A user searched, or cleared their history.
 *
 * @param query as typed; may be empty if {@code clear} is set
 * @param clear whether this is no search, but empties the user's history up to its time
 */
@DefaultCoder(RecordCoder.class)
@DefaultSchema(RecordSchema.class)
public record Search(@UnixTime long timeMillis, String userKey, String query, boolean clear)
    implements AppEvent {}
