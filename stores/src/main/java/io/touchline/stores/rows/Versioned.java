package io.touchline.stores.rows;

/**
 * One revision of a row. Of two with the same key, the newer has the later {@code latestMillis} or,
 * if these are equal, more {@code inputs}. Both come from the data, so a replay gives the same.
 */
public record Versioned(Row row, long latestMillis, long inputs) {}
