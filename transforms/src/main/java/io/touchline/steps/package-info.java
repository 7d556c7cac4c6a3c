/** Putting a tag's frames in order, and counting its steps. */
package io.touchline.steps;
