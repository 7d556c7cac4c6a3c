package io.touchline.schemas;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code long} that is an instant, and whose name ends in its unit: {@code Millis} or
 * {@code Second}. In a row it is a {@code DATETIME} named without the unit, and null for 0.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface UnixTime {}
