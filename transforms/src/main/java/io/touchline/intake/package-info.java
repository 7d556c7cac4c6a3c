/** Records as they come in, and the account of what became of each. */
package io.touchline.intake;
