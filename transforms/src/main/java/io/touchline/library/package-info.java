/** What the library's transforms do for the programs that apply them, beside their own work. */
package io.touchline.library;
