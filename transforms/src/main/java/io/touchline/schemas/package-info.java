/** How values stand in Beam's rows, and which time each has. */
package io.touchline.schemas;
