/** The squad's rows and totals. Internal, like this module. */
package io.touchline.dashboard.squad;
