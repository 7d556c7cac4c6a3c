/** How values and state become bytes. Internal: no part of the promised API. */
@Internal
package io.touchline.coding;

import org.apache.beam.sdk.annotations.Internal;
