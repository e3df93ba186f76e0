package dev.weir.engine.source;

import dev.weir.connector.Chunk;
import org.jspecify.annotations.Nullable;

/**
 * What one poll of a source gave.
 *
 * @param chunk null if the split has ended
 */
public record Piece(Feed feed, Split split, @Nullable Chunk<Object, Object> chunk) {
    public long bytes() {
        return chunk == null ? 0 : chunk.bytes();
    }
}
