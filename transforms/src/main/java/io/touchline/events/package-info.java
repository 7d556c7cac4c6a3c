/** The app's views, searches and calls, and their parser. */
package io.touchline.events;
