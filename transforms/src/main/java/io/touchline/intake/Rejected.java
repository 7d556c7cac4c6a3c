package io.touchline.intake;

import io.touchline.coding.RecordCoder;
import org.apache.beam.sdk.coders.DefaultCoder;

/**
 * One record that was refused.
 *
 * @param reason a short kind of fault, then a colon and the particulars, as in {@code late: the tag
 *     had moved past it}; reports group by the part before the colon
 * @param raw the record alone, with where it came from
 */
@DefaultCoder(RecordCoder.class)
public record Rejected(StreamName stream, String reason, RawRecord raw) {}
