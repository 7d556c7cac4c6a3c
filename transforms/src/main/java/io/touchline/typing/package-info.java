/** Leaves out the searches that an app sends while its user is still typing. */
package io.touchline.typing;
