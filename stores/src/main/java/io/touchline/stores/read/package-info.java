/** The one way to read results, whichever store holds them. Internal, like this whole module. */
package io.touchline.stores.read;
