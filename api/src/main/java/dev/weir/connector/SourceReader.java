package dev.weir.connector;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** An open {@link Source}. One thread at a time calls it and its split readers, not always the same one. */
public interface SourceReader<T, P> extends Closeable {
    /** The names of all splits, those already read included. The source ends when all of them have. */
    List<String> splits();

    /**
     * Opens a split after {@code position}, or at its start. A split may be opened again after it was closed, and at a
     * position that an earlier reader had passed.
     */
    SplitReader<T, P> open(String split, Optional<P> position) throws IOException;

    /** How much of the input has been read, from 0 to 1, if its size is known. Any thread may ask. */
    default OptionalDouble shareRead() {
        return OptionalDouble.empty();
    }

    @Override
    default void close() throws IOException {}
}
