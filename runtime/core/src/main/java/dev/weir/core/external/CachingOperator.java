package dev.weir.core.external;

import dev.weir.connector.OutageException;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Events;
import dev.weir.core.operator.ForwardingEvents;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Time;
import dev.weir.core.operator.Workload;
import dev.weir.error.WeirException;
import dev.weir.function.FunctionContext;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Loads what a function's batch needs before it runs, and sends what it changed before each commit. */
final class CachingOperator implements KeyedOperator {
    private final KeyedOperator function;
    private final List<ExternalValue> values;
    private final List<RowCache> lookups;
    private final RowCache[] caches;
    private final CurrentCall call;

    CachingOperator(KeyedOperator function, List<ExternalValue> values, List<RowCache> lookups, CurrentCall call) {
        this.function = function;
        this.values = values;
        this.lookups = lookups;
        this.caches = Stream.concat(values.stream().map(value -> value.cache), lookups.stream())
                .toArray(RowCache[]::new);
        this.call = call;
    }

    @Override
    public void open(FunctionContext context) throws Exception {
        try {
            for (RowCache cache : caches) {
                cache.access.open();
            }
            function.open(context);
        } catch (Exception e) {
            disconnect();
            throw e instanceof OutageException ? new WeirException(String.valueOf(e.getMessage()), e) : e;
        }
    }

    @Override
    public void onEvents(Events events) {
        for (RowCache cache : caches) {
            cache.prepare(events);
        }
        function.onEvents(new ForwardingEvents(events) {
            @Override
            protected void beforeSelect(int row) {
                for (RowCache cache : caches) {
                    cache.select(row);
                }
            }
        });
        for (RowCache cache : caches) {
            cache.endBatch();
        }
    }

    @Override
    public Workload work(int budget) {
        lookups.forEach(cache -> cache.evict(0));
        values.forEach(value -> value.cache.evict(value.pinned()));
        // A runner commits once its input is paused; the call after that finds room again.
        return values.stream().anyMatch(ExternalValue::isFull)
                ? new Workload(true, call.nowMillis() + 1, Time.END, true)
                : Workload.IDLE;
    }

    @Override
    public boolean afterTimers() {
        return function.afterTimers();
    }

    @Override
    public long greatestTimestamp(long ofInput) {
        return function.greatestTimestamp(ofInput);
    }

    @Override
    public void beforeCommit() {
        for (RowCache cache : caches) {
            cache.requireSound();
        }
        values.forEach(ExternalValue::send);
    }

    @Override
    public void onDelivered(boolean whole) {
        values.forEach(value -> value.onDelivered(whole));
    }

    @Override
    public void close() throws Exception {
        try {
            function.close();
        } finally {
            disconnect();
        }
    }

    private void disconnect() throws IOException {
        for (RowCache cache : caches) {
            cache.access.close();
        }
    }
}
