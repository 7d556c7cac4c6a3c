/** Publishing the records of a file to a topic or a queue. */
@Internal
package io.touchline.pipelines.brokers.feed;

import org.apache.beam.sdk.annotations.Internal;
