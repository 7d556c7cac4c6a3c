/** What all peers share: the product's arithmetic, readers and writers, with no engine in them. */
package io.touchline.bench.peers;
