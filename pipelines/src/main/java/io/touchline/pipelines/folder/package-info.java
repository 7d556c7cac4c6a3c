/** The sinks that write files: the result folder, replayed or live, and the archive. */
@Internal
package io.touchline.pipelines.folder;

import org.apache.beam.sdk.annotations.Internal;
