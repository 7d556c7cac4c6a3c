/** {@code touchline forget}: finds one person in folders and servers, and takes them out. */
package io.touchline.pipelines.forget;
