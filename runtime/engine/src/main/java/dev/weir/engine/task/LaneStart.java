package dev.weir.engine.task;

import dev.weir.connector.Chunk;

/** Sends a chunk's records down a chain. */
interface LaneStart {
    /** Returns how many there were. */
    int parse(Chunk<Object, ?> chunk, int lane);
}
