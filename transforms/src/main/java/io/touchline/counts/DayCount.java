package io.touchline.counts;

import io.touchline.coding.RecordCoder;
import java.time.LocalDate;
import org.apache.beam.sdk.coders.DefaultCoder;

/** A counter's calls on a local day so far. Of two live revisions, the greater is the newer. */
@DefaultCoder(RecordCoder.class)
public record DayCount(String counter, LocalDate day, long count) {}
