package io.touchline.events;

import io.touchline.coding.RecordCoder;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.jspecify.annotations.Nullable;

/**
 * One or more calls of an API.
 *
 * @param timeMillis when, as Unix milliseconds
 * @param id makes a redelivery known: of the calls with one counter and id, one counts
 */
@DefaultCoder(RecordCoder.class)
public record Call(long timeMillis, String counter, long count, @Nullable String id) {}
