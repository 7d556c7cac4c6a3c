/** Topics and queues as the graph's sources, and Kafka as its output. */
@Internal
package io.touchline.pipelines.brokers;

import org.apache.beam.sdk.annotations.Internal;
