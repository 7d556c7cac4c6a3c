/** Where a team stands, second by second. */
package io.touchline.teams;
