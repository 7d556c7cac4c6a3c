/** Distinct users of topics and queries, and the top places among them. */
package io.touchline.ranking;
