package dev.weir.core.keyed;

import dev.weir.core.operator.CurrentCall;
import java.util.HashMap;
import java.util.Map;

/**
 * Lets event time end. Once the input has ended every timer is due, so one that sets itself again would fire for ever.
 * Past the last event, a chain of timers that each set the next is therefore cut after {@link #LIMIT} links.
 */
final class Encores {
    static final int LIMIT = 10;

    private final CurrentCall call;

    /** For each timer set past the last event, its place in its chain. One key's firings all come together. */
    private final Map<Object, Integer> links = new HashMap<>();

    private int currentLink;

    Encores(CurrentCall call) {
        this.call = call;
    }

    void firing(Object timer) {
        if (call.isPastLastEvent()) {
            Integer link = links.remove(timer);
            currentLink = link == null ? 0 : link;
        }
    }

    /** Whether the timer may be set. */
    boolean setting(Object timer) {
        if (!call.isPastLastEvent()) {
            return true;
        }
        if (currentLink == LIMIT) {
            return false;
        }
        links.put(timer, currentLink + 1);
        return true;
    }

    void cancelling(Object timer) {
        if (!links.isEmpty()) {
            links.remove(timer);
        }
    }
}
