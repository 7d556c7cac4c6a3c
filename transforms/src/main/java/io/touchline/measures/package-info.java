/** What is measured of a tag, in which units, and by which thresholds. */
package io.touchline.measures;
