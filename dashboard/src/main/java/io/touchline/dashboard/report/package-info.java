/** The figures that a report carries inside it. Internal, like this module. */
package io.touchline.dashboard.report;
