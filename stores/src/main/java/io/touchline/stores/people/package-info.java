/** The people who have been forgotten, and the finding and erasing of one in a place. */
package io.touchline.stores.people;
