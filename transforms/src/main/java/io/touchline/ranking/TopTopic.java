package io.touchline.ranking;

import io.touchline.coding.RecordCoder;
import java.time.LocalDate;
import org.apache.beam.sdk.coders.DefaultCoder;

/**
 * A place in a city's ranking. Of two live revisions of one place, the newer has more visitors or,
 * with as many, the topic with the greater UTF-8 bytes.
 *
 * @param day the window's last day
 * @param rank from 1
 */
@DefaultCoder(RecordCoder.class)
public record TopTopic(String city, LocalDate day, int rank, String topic, long visitors) {}
