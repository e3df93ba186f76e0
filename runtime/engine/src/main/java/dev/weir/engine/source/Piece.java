package dev.weir.engine.source;

import dev.weir.connector.Chunk;
import dev.weir.engine.retry.Replays;
import org.jspecify.annotations.Nullable;

/**
 * What one poll of a source gave.
 *
 * @param chunk null if the split has ended
 */
public record Piece(Feed feed, Split split, @Nullable Chunk<Object, Object> chunk) {
    /** The rejected records that it holds in place of the source's own, if any. */
    public @Nullable Replays replays() {
        return chunk instanceof Replays replays ? replays : null;
    }

    public long bytes() {
        return chunk == null ? 0 : chunk.bytes();
    }
}
