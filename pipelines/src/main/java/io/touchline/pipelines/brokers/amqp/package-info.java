/** Reading from and sending to a queue, over AMQP 0-9-1 or 1.0. */
@Internal
package io.touchline.pipelines.brokers.amqp;

import org.apache.beam.sdk.annotations.Internal;
