package dev.weir.connector;

import java.util.Optional;

/** Reads one record from the form that {@link Chunk#text} gives it. */
@FunctionalInterface
public interface TextParser<T> {
    /**
     * Returns empty for a text that the source passes over, such as a blank line.
     *
     * @throws RuntimeException if the text is not a valid record
     */
    Optional<T> parse(String text);
}
