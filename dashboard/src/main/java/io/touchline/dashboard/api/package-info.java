/** The read API: its routes, their parameters and who may ask. Internal, like this module. */
package io.touchline.dashboard.api;
