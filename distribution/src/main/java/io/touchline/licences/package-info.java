/** A step of the build, and no part of the package: writes the licences of its libraries. */
package io.touchline.licences;
