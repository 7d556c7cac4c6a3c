/** Takes forgotten people out of raw records, and keeps a run from writing them again. */
package io.touchline.pipelines.sieve;
