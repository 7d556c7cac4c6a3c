/** Files as a source: finding them, checking them before a run, and reading them in chunks. */
@Internal
package io.touchline.pipelines.files;

import org.apache.beam.sdk.annotations.Internal;
