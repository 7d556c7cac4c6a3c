/** The measurements that {@code dev/bench} runs. Nothing in this module is an API. */
package io.touchline.bench;
