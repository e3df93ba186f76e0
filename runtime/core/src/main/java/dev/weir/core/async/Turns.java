package dev.weir.core.async;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.KeyEquality;
import dev.weir.type.DataType;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets settled requests leave: at once, or in the order in which those of their key arrived. */
final class Turns {
    private final boolean ordered;
    private final @Nullable KeyEquality<Object> equality;
    private final Map<Line, Request> lastInLine = new HashMap<>();
    private final ArrayDeque<Request> due = new ArrayDeque<>();

    @SuppressWarnings("unchecked")
    Turns(boolean ordered, @Nullable DataType<?> keyType) {
        this.ordered = ordered;
        this.equality = keyType == null ? null : KeyEquality.of((DataType<Object>) keyType);
    }

    void arrive(Request request) {
        Request predecessor = ordered ? lastInLine.put(new Line(request.key), request) : null;
        if (predecessor != null) {
            predecessor.successor = request;
            request.awaitsPredecessor = true;
        }
    }

    void settled(Request request) {
        if (!request.awaitsPredecessor) {
            due.add(request);
        }
    }

    boolean hasNext() {
        return !due.isEmpty();
    }

    Request next() {
        Request request = due.removeFirst();
        Request successor = request.successor;
        if (successor != null) {
            successor.awaitsPredecessor = false;
            if (successor.isSettled()) {
                due.add(successor);
            }
        } else if (ordered) {
            lastInLine.remove(new Line(request.key));
        }
        return request;
    }

    /** A key, compared as Weir compares keys. A stream without keys is one line. */
    private final class Line {
        private final @Nullable Object key;

        Line(@Nullable Object key) {
            this.key = key;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Line that
                    && (equality == null || equality.equal(requireNonNull(key), requireNonNull(that.key)));
        }

        @Override
        public int hashCode() {
            return equality == null ? 0 : equality.hash(requireNonNull(key));
        }
    }
}
