/**
 * Reaching a server: its address, its password, and waiting for it while it is down. Internal: not
 * part of Touchline's Java API.
 */
package io.touchline.stores.access;
