/** What Prometheus and a load balancer ask: the metrics, and whether the server is well. */
package io.touchline.dashboard.metrics;
