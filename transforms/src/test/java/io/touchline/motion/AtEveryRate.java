package io.touchline.motion;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a test at the usual frame rates, and at one that is no whole number. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "at {0} Hz")
@ValueSource(doubles = {10, 25, 100, 17.3})
public @interface AtEveryRate {}
