/** The one graph, {@link io.touchline.pipelines.TouchlineGraph}, and its options. */
package io.touchline.pipelines;
