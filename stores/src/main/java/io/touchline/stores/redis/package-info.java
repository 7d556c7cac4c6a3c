/**
 * Touchline's keys in Redis, with their writer and reader. Every command names one key, and none is
 * newer than Redis 3.2, so that old servers and proxies can serve. Internal, like this whole
 * module.
 */
package io.touchline.stores.redis;
