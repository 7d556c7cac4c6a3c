/** Each user's latest distinct searches. */
package io.touchline.history;
