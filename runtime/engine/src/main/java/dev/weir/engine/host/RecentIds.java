package dev.weir.engine.host;

import static java.util.Objects.requireNonNull;

import dev.weir.engine.catalog.Catalog;
import dev.weir.engine.commit.SystemTable;
import dev.weir.engine.state.CommitScope;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.host.Input;
import dev.weir.store.Block;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The ids that an input has seen within their lifetime, each with its outcome. Only the conductor uses this. */
final class RecentIds {
    record Failure(String step, String place, String cause) {}

    /** A row of the input's table. */
    record Seen<R>(long timeMillis, Optional<R> reply, Optional<Failure> failure) {}

    private final SystemTable<Seen<Object>> table;
    private final long lifetimeMillis;

    /** Those whose events are on their way through the stages. */
    private final Map<String, Request.Outcome> inFlight = new HashMap<>();

    RecentIds(Input<?, ?> input) {
        DataType<?> reply = input.replyType().isPresent() ? input.replyType().get() : DataType.BOOLEAN;
        this.table = new SystemTable<>(Catalog.IDS_PREFIX + input.name(), DataType.generic(Seen.class, reply));
        this.lifetimeMillis = TimeUnit.MILLISECONDS.convert(input.idLifetime());
    }

    SystemTable<?> table() {
        return table;
    }

    /** Marks a request as a retry if its id is known, and otherwise makes the id known. */
    void check(Request request, long nowMillis) {
        if (request.id == null) {
            return;
        }
        Seen<Object> seen = table.get(request.id);
        Request.Outcome first = seen != null && !hasExpired(seen, nowMillis)
                ? outcomeOf(seen)
                : inFlight.putIfAbsent(request.id, request.outcome);
        if (first != null) {
            request.isRetry = true;
            request.outcome = first;
        }
    }

    /** Stores the outcome of a request that has been through every stage. */
    void remember(Request request, long nowMillis) {
        if (request.id != null && !request.isRetry) {
            inFlight.remove(request.id);
            Optional<Failure> failure = Optional.ofNullable(request.outcome.failure)
                    .map(e -> new Failure(e.step(), e.place(), RecordException.describe(requireNonNull(e.getCause()))));
            // Removed first, so that the table stays in order of age.
            table.remove(request.id);
            table.put(request.id, new Seen<>(nowMillis, Optional.ofNullable(request.outcome.reply), failure));
        }
    }

    void commit(CommitScope scope, long nowMillis, Consumer<Block> blocks) {
        List<String> expired = new ArrayList<>();
        for (Map.Entry<String, Seen<Object>> row : table.rows().entrySet()) {
            if (!hasExpired(row.getValue(), nowMillis)) {
                break;
            }
            expired.add(row.getKey());
        }
        expired.forEach(table::remove);
        table.commit(scope, blocks);
    }

    private boolean hasExpired(Seen<?> seen, long nowMillis) {
        return nowMillis - seen.timeMillis() >= lifetimeMillis;
    }

    private static Request.Outcome outcomeOf(Seen<Object> seen) {
        Request.Outcome outcome = new Request.Outcome();
        outcome.reply = seen.reply().orElse(null);
        outcome.failure = seen.failure()
                .map(stored -> new RecordException(stored.step(), stored.place(), new WeirException(stored.cause())))
                .orElse(null);
        return outcome;
    }
}
