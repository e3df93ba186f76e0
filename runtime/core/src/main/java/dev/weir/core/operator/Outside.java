package dev.weir.core.operator;

import dev.weir.core.outage.Outages;
import java.io.IOException;
import java.util.List;

/** For an operator that reads from a server. */
public interface Outside {
    /** Makes the call again after each {@link dev.weir.connector.OutageException}, unless the run is to end. */
    void outlast(Outages.Exchange exchange) throws IOException;

    /** Some of this instance's keys whose timers come next, so that they can be loaded together. It may name none. */
    List<Object> keysOfNextTimers(int limit);
}
