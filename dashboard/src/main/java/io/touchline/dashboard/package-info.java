/**
 * The dashboard's two doors: {@link io.touchline.dashboard.Dashboard} serves it and {@link
 * io.touchline.dashboard.Report} writes it as one file. This whole module is internal; what it
 * promises is its HTTP routes.
 */
package io.touchline.dashboard;
