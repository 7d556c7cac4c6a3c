/** Redis and MongoDB read as one store. Internal, like this whole module. */
package io.touchline.stores.servers;
