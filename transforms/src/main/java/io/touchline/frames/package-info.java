/** The tags' frames: reading them, and the blocks in which they travel. */
package io.touchline.frames;
