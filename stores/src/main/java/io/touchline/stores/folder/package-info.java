/** The result folder: its layout and its reader. Internal, like this whole module. */
package io.touchline.stores.folder;
