/** Rows as CSV, written fast and read by key. Internal, like this whole module. */
package io.touchline.stores.csv;
