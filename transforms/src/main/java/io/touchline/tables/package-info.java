/** Records with named cells, as people save them: CSV rows and the members of JSON objects. */
@Internal
package io.touchline.tables;

import org.apache.beam.sdk.annotations.Internal;
