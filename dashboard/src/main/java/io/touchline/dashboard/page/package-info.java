/** The page's files, served apart or joined into one. Internal, like this module. */
package io.touchline.dashboard.page;
