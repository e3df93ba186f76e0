package dev.weir.core.keyed;

import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Tables;
import dev.weir.core.state.Expiries;
import dev.weir.core.state.UndoableTables;
import dev.weir.core.steps.Attempt;
import dev.weir.error.PipelineException;
import dev.weir.spi.Call;
import dev.weir.spi.EventHandler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the calls into one instance of a user's function that no event stands behind: timers, visits and the end. */
final class UserCalls {
    final CurrentCall current;
    final Attempt attempt;
    final Tables tables;
    final Expiries expiries;
    final Encores encores;

    private final KeyedContext context;
    private final List<Call> lastCalls = new ArrayList<>();
    private @Nullable Rounds rounds;
    private boolean inLastCalls;

    UserCalls(KeyedContext context) {
        this.context = context;
        this.current = context.call();
        this.attempt = new Attempt(context);
        this.tables = UndoableTables.of(context, attempt);
        this.expiries = new Expiries(context, tables, attempt);
        this.encores = new Encores(current, attempt);
    }

    /** Makes one call, all or nothing, that sees no expired state. */
    void run(Call call) {
        dropExpired();
        attempt.run(call);
        if (rounds != null) {
            rounds.include();
        }
    }

    void visitEvery(String step, Duration period, Call visit) {
        if (rounds != null) {
            throw new PipelineException("It calls visitEvery twice. Do both jobs in one visit, or use timers.");
        }
        rounds = new Rounds(step, period, context, () -> runIfHoldsState(visit));
        addLastCall(0, visit);
    }

    void atEnd(Call call) {
        addLastCall(lastCalls.size(), call);
    }

    /** The handler, followed by what must follow every call. */
    EventHandler around(EventHandler handler) {
        Rounds visits = rounds;
        if (visits == null) {
            return handler;
        }
        return (input, key, event) -> {
            handler.onEvent(input, key, event);
            visits.include();
        };
    }

    boolean isFinishing() {
        return inLastCalls || current.isPastLastEvent();
    }

    private void addLastCall(int place, Call call) {
        if (lastCalls.isEmpty()) {
            context.atEnd(this::makeLastCalls);
        }
        lastCalls.add(place, call);
    }

    private void makeLastCalls() {
        inLastCalls = true;
        lastCalls.forEach(this::runIfHoldsState);
        inLastCalls = false;
    }

    private void runIfHoldsState(Call call) {
        dropExpired();
        if (current.holdsState()) {
            attempt.run(call);
        }
    }

    private void dropExpired() {
        expiries.catchUp();
        attempt.end();
    }
}
