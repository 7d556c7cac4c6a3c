package io.touchline.steps;

import java.time.LocalDate;
import org.apache.beam.sdk.annotations.Internal;

/** One tag on one club day: all that is ever held of frames at once. */
@Internal
public record TagDay(String tag, LocalDate day) {}
