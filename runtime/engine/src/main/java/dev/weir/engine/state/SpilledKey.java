package dev.weir.engine.state;

/**
 * A key that is on its way to the disk or back.
 *
 * @param name see {@link Shelf#nameOf}
 * @param encoded the key as the log has it
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record SpilledKey(int slot, byte[] name, byte[] encoded) {}
