package dev.weir.core.operator;

import java.io.IOException;
import java.util.List;

/** For an operator that reads from a server. */
public interface Outside {
    /** A call to the server. */
    @FunctionalInterface
    interface Exchange {
        void run() throws IOException;
    }

    /** Makes the call again after each {@link dev.weir.connector.OutageException}, unless the run is to end. */
    void outlast(Exchange exchange) throws IOException;

    /** Some of this instance's keys whose timers come next, so that they can be loaded together. It may name none. */
    List<Object> keysOfNextTimers(int limit);
}
