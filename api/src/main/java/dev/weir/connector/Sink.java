package dev.weir.connector;

import dev.weir.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/**
 * Output that takes effect exactly once, in two steps. Elements are first <em>prepared</em> into units of bytes, in
 * parallel and with no outside effect. The units become part of a commit, and only then are they <em>delivered</em>. A
 * crash may repeat a delivery, and the sink makes the repetition harmless.
 */
public interface Sink<T> extends Serializable {
    /**
     * Names the place written to, such as an absolute path; it is stored, so it holds no secret. When it changes
     * between runs, the new place starts empty and gets only new results.
     */
    String destination();

    /**
     * Makes one of the preparers that work side by side. Refuses a type that it cannot write.
     *
     * @param type that of the stream, whose class may be a subtype of {@code T}
     */
    Preparer<T> preparer(DataType<T> type);

    /**
     * Opens the destination, before any input is read, and refuses one that does not match what is known of it.
     *
     * @param history what this state folder has written there before, if anything
     */
    SinkWriter open(Optional<SinkHistory> history) throws IOException;

    /**
     * This sink as it was when it wrote to an earlier {@link #destination}. If the destination changes after a crash,
     * the output still owed to the old one is delivered through the result; with none, the run is refused.
     */
    default Optional<Sink<T>> formerlyAt(String destination) {
        return Optional.empty();
    }

    /** Whether it stores {@link Delivery#positions} with its data, and so can offer a {@link #foothold}. */
    default boolean keepsPositions() {
        return false;
    }

    /** What the destination recalls of its last delivery, if it has had one. */
    default Optional<Foothold> foothold() throws IOException {
        return Optional.empty();
    }
}
