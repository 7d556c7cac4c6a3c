/** What each of Beam's runners needs to run the graph well. */
@Internal
package io.touchline.engines;

import org.apache.beam.sdk.annotations.Internal;
