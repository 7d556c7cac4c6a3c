/** What the lists of topics and queries show: the blocklist, and the titles of topics. */
package io.touchline.pipelines.lists;
