package dev.weir.core.async;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Background;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Events;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.core.operator.Workload;
import dev.weir.core.state.Backlog;
import dev.weir.core.state.Deferred;

/** Stores each element, has it called, and emits its result as if no time had passed. */
final class AsyncOperator implements KeyedOperator {
    private final AsyncStep step;
    private final KeyedContext context;
    private final CurrentCall call;
    private final Background background;
    private final Receiver next;
    private final Turns turns;
    private final Caller caller;
    private final Backlog<Object> backlog;

    AsyncOperator(AsyncStep step, KeyedContext context) {
        this.step = step;
        this.context = context;
        this.call = context.call();
        this.background = context.background();
        this.next = context.output(StepContext.MAIN);
        this.turns = new Turns(step.ordered(), step.keyType());
        this.caller = new Caller(step, background::wakeUp, turns::settled);
        this.backlog = new Backlog<>(context, step.name(), step.elementType(), this::request);
    }

    @Override
    public void onEvents(Events events) {
        for (int row = 0; row < events.size(); row++) {
            events.select(row);
            Deferred<Object> deferred = Deferred.of(events.value(row), call);
            try {
                request(backlog.add(deferred), deferred);
            } catch (RuntimeException unstorable) {
                context.fail(step.valueOf(deferred.element()), unstorable);
            }
            events.finish();
        }
    }

    private void request(Backlog.Ticket ticket, Deferred<Object> row) {
        Request request = new Request(ticket, step.keyOf(row.element()), step.valueOf(row.element()));
        turns.arrive(request);
        caller.add(request);
    }

    @Override
    public Workload work(int budget) {
        int left = budget;
        while (left > 0 && advance() && !background.isOutOfTime()) {
            left--;
        }
        long resumeAt = turns.hasNext() ? Workload.NOW : caller.resumeAtMillis();
        return backlog.workload(
                resumeAt <= background.clockMillis() ? Workload.NOW : resumeAt,
                backlog.size() >= step.options().backlog());
    }

    /** Emits one result and begins one try, as far as it can, and returns whether it did either. */
    private boolean advance() {
        caller.collect(background.clockMillis());
        boolean emits = turns.hasNext();
        if (emits) {
            emit(turns.next());
        }
        long nowMillis = background.clockMillis();
        Request request = caller.nextToTry(nowMillis);
        if (request != null) {
            caller.begin(request, nowMillis);
        }
        return emits || request != null;
    }

    private void emit(Request request) {
        backlog.resume(request.ticket);
        if (request.result != null) {
            next.accept(request.key, request.result);
        } else {
            Object element = step.elementOf(request.key, request.value);
            context.refuse(new Arrival(call.key(), element), requireNonNull(request.failure));
        }
        backlog.remove(request.ticket);
    }

    @Override
    public void close() {
        caller.cancelAll();
    }
}
