/**
 * State that lives in a table outside Weir. Each worker caches its keys' rows, and loads a batch's missing ones
 * together. Just before a commit it emits the changed rows to an ordinary sink, so the commit log is their redo log.
 */
package dev.weir.core.external;
