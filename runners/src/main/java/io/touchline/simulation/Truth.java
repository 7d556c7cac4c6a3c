package io.touchline.simulation;

import java.time.OffsetDateTime;

/**
 * What a player really did in one match, before any sensor blurred it.
 *
 * @param start the kick-off
 * @param steps of both feet
 * @param highSpeedMetres the distance covered at 5.5 m/s or more
 */
public record Truth(
    String field,
    String tag,
    OffsetDateTime start,
    long frames,
    long steps,
    double distanceMetres,
    double highSpeedMetres,
    double topSpeedMps) {}
