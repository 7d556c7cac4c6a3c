/** Tables and rows, as every store takes and gives them. Internal, like this whole module. */
package io.touchline.stores.rows;
