/** The {@code touchline} command. Its options are promised to users; its classes are not. */
@Internal
package io.touchline.cli;

import org.apache.beam.sdk.annotations.Internal;
