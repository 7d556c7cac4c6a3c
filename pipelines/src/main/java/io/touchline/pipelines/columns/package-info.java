/** The columns of the measures' tables, which every store shares. Internal. */
@Internal
package io.touchline.pipelines.columns;

import org.apache.beam.sdk.annotations.Internal;
