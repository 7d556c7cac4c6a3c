/** Calls by counter and day, with snapshots of the count so far. */
package io.touchline.counts;
