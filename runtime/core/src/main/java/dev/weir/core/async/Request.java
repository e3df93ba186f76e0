package dev.weir.core.async;

import dev.weir.core.state.Backlog;
import org.jspecify.annotations.Nullable;

/** One element on its way through the step. Only the operator's thread touches it. */
final class Request {
    final Backlog.Ticket ticket;
    final @Nullable Object key;
    final Object value;

    int tries;
    long retryAtMillis;

    /** Once the request is settled, one of these two is set. */
    @Nullable
    Object result;

    @Nullable
    Throwable failure;

    /** The request whose result must follow this one's. */
    @Nullable
    Request successor;

    boolean awaitsPredecessor;

    Request(Backlog.Ticket ticket, @Nullable Object key, Object value) {
        this.ticket = ticket;
        this.key = key;
        this.value = value;
    }

    boolean isSettled() {
        return result != null || failure != null;
    }
}
