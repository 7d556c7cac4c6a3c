/**
 * Touchline's collections in MongoDB, with their writer and reader. Internal, like this whole
 * module.
 */
package io.touchline.stores.mongo;
