/**
 * One worker's keyed state, in flat arrays.
 *
 * <p>A {@link dev.weir.engine.state.Shard} maps each key to a dense slot, and its tables keep their values by slot. A
 * table marks what it changes, and a commit encodes just that. Slots whose key has no state left are reused after the
 * commit that recorded its deletion.
 */
package dev.weir.engine.state;
