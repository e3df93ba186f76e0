package dev.weir.core.run;

import dev.weir.error.WeirException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Closes several things, whichever of them fail, and then throws the first failure. It lets go of each thing as it
 * goes, so on a full heap that makes room for closing the next.
 */
public final class Closing implements AutoCloseable {
    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    /** Closes them in order. */
    public static void all(Iterable<? extends AutoCloseable> resources) {
        Closing closing = new Closing();
        resources.forEach(closing.open::add);
        closing.close();
    }

    /** Adds one that is closed before those that were added earlier. */
    public void push(AutoCloseable resource) {
        open.push(resource);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void close() {
        Throwable first = null;
        while (!open.isEmpty()) {
            try {
                open.pop().close();
            } catch (Throwable e) {
                if (first == null) {
                    first = e;
                } else if (first != e) { // the JVM reuses its errors when memory is short
                    first.addSuppressed(e);
                }
            }
        }
        if (first instanceof Error error) {
            throw error;
        } else if (first != null) {
            throw first instanceof WeirException explained
                    ? explained
                    : new WeirException("Closing failed: " + first, first);
        }
    }
}
