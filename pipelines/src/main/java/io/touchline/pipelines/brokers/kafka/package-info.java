/** Reading from and sending to Kafka. */
@Internal
package io.touchline.pipelines.brokers.kafka;

import org.apache.beam.sdk.annotations.Internal;
