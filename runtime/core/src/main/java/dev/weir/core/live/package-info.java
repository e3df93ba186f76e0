/**
 * What is built on a keyed state. Views are functions over its changes and snapshots. Derived states follow its
 * changes into tables of their own. Look-ups and joins of states read its table in place.
 */
package dev.weir.core.live;
