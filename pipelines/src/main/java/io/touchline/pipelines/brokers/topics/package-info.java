/** The eight topics of the shin-guard job that Touchline replaces. */
@Internal
package io.touchline.pipelines.brokers.topics;

import org.apache.beam.sdk.annotations.Internal;
