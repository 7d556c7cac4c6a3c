/** The sinks for Redis and MongoDB, and the tallies of a live run. */
@Internal
package io.touchline.pipelines.servers;

import org.apache.beam.sdk.annotations.Internal;
