package io.touchline.stores.read;

/** How many of a stream's records were rejected for one {@link RejectedRecord#kind} of reason. */
public record RejectedCount(String stream, String kind, long count) {}
