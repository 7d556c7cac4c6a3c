package io.touchline.sessions;

import io.touchline.club.Period;
import io.touchline.coding.RecordCoder;
import org.apache.beam.sdk.coders.DefaultCoder;

/**
 * What one tag did in a period.
 *
 * @param played measured as a session is, from the tag's first active frame in the period to its
 *     last
 */
@DefaultCoder(RecordCoder.class)
public record PlayedPeriod(Period period, Session played) {}
