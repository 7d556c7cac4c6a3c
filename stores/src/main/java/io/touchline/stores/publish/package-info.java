/** Writing a result folder, after a replay or during a live run. Internal, like this module. */
package io.touchline.stores.publish;
