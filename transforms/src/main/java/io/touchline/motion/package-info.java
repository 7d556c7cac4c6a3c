/** From frames to a row for each tag and second. */
package io.touchline.motion;
