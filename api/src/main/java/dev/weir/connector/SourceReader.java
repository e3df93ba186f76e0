package dev.weir.connector;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** An open {@link Source}. One thread at a time calls it and its split readers, not always the same one. */
public interface SourceReader<T, P> extends Closeable {
    /**
     * The names of all splits, those already read included. An {@link OrderedSource} lists those it has begun in the
     * order in which they were read, and new ones after them. A split that drops off the list is read until it ends.
     */
    List<String> splits();

    /**
     * Whether further splits may appear. While that is so, the source does not end, and this and then {@link #splits}
     * are asked again several times a second, so neither should wait. Otherwise it ends when all its splits have.
     */
    default boolean expectsMoreSplits() {
        return false;
    }

    /**
     * Whether splits come, grow and go, as the files of a log do; the answer never changes. If so, {@link #splits} names
     * just those that have not ended. One that is named again after its end is opened again at its position. In an
     * {@link OrderedSource} the latest list gives the order, and a split that is caught up lets later ones be read. Those
     * that are caught up are polled the more rarely the more they are, and after each listing, unless that gives the
     * very same immutable list as the last.
     */
    default boolean splitsGrow() {
        return false;
    }

    /**
     * Asked after each listing if {@link #splitsGrow}: the splits whose positions can be dropped, each once. They have
     * ended, or were not listed in this run, and their names are not used again in it.
     */
    default List<String> takeGone() {
        return List.of();
    }

    /**
     * How many splits with records waiting may be open at once. Beyond that, one is closed until its next turn. Splits
     * whose last poll was empty stay open, and do not count.
     */
    default int maxOpenSplits() {
        return 128;
    }

    /**
     * Where a split without a position begins, if that must not be decided anew after a restart, as "at the present
     * end" must not. It is part of the next commit, which for a new state comes before any reading. Not for an {@link
     * OrderedSource}.
     */
    default Optional<P> start(String split) {
        return Optional.empty();
    }

    /**
     * Opens a split after {@code position}, or at its start. A split may be opened again after it was closed, and at a
     * position that an earlier reader had passed.
     */
    SplitReader<T, P> open(String split, Optional<P> position) throws IOException;

    /** Opens a split only to see its first records, which does not count toward {@link #shareRead}. */
    default SplitReader<T, P> preview(String split) throws IOException {
        return open(split, Optional.empty());
    }

    /**
     * Hears of the positions that a commit has moved, once it is durable. The call comes on another thread, must not
     * wait or throw, and may be lost in a crash.
     */
    default void committed(Map<String, P> positions) {}

    /** How much of the input has been read, from 0 to 1, if its size is known. Any thread may ask. */
    default OptionalDouble shareRead() {
        return OptionalDouble.empty();
    }

    /** About how many records wait to be read, if that is known. Any thread may ask, so it must not block. */
    default OptionalLong backlog() {
        return OptionalLong.empty();
    }

    @Override
    default void close() throws IOException {}
}
