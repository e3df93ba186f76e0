/**
 * The state folder: a checksummed, versioned log of commits that does not depend on the worker count.
 *
 * <p>{@link dev.weir.store.CommitLog} is its one writer and {@link dev.weir.store.StoredState} reads it from anywhere.
 * Both reach files only through a {@link dev.weir.store.Disk}. docs/state-format.md gives the bytes and the argument
 * for their safety.
 */
package dev.weir.store;
