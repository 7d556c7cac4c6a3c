/** What the transforms of app events share: admitting events, and packing them by shard. */
@Internal
package io.touchline.shards;

import org.apache.beam.sdk.annotations.Internal;
