/**
 * What Redis and MongoDB both keep about the runs that write them. Internal, like this whole
 * module.
 */
package io.touchline.stores.catalog;
