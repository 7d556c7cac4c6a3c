package io.touchline.counts;

import io.touchline.coding.RecordCoder;
import java.time.LocalDate;
import org.apache.beam.sdk.coders.DefaultCoder;

/** A counter on a local day, counted from 1970-01-01. */
@DefaultCoder(RecordCoder.class)
record CounterDay(String counter, int day) {
  LocalDate date() {
    return LocalDate.ofEpochDay(day);
  }
}
