package dev.weir.benchmarks.workload;

import dev.weir.benchmarks.nexmark.Query;
import java.util.Set;

/** A Nexmark query. The state of some grows without bound, so each is timed over a fixed number of events. */
public record Nexmark(Query query) implements Workload {
    private static final long EVENTS = 20_000_000;

    /** These do nothing with most events, and would be through as many in under a second. */
    private static final Set<Query> LIGHT = Set.of(Query.Q3, Query.Q7, Query.Q8);

    @Override
    public long checksum(long events) {
        return query.checksum(events);
    }

    @Override
    public boolean isTimedWhole() {
        return true;
    }

    @Override
    public long eventsToFill() {
        return LIGHT.contains(query) ? 5 * EVENTS : EVENTS;
    }

    /** Results say nothing of the events behind them. Counting them lets the meter note when the last one came. */
    @Override
    public long eventsBehind(long results, long greatestResult) {
        return results;
    }
}
