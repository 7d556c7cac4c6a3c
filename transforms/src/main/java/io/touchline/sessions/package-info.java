/** From seconds to sessions, periods, efforts and heat maps. */
package io.touchline.sessions;
