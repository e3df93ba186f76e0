package dev.weir.core.split;

import dev.weir.core.operator.Background;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.Events;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.Origin;
import dev.weir.core.operator.Time;
import dev.weir.core.operator.Workload;
import dev.weir.core.state.Backlog;
import dev.weir.core.state.Deferred;
import dev.weir.core.steps.Attempt;
import dev.weir.function.Output;
import dev.weir.split.Restriction;
import dev.weir.split.SplittableFunction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/** Works on one worker's pieces in turn, a slice at a time, and shares them with workers that have none. */
final class SplitOperator<T, R extends Restriction<R>, O> implements KeyedOperator {
    /** With this many pieces waiting for their turn at one worker, the sources pause. */
    private static final int MAX_READY = 4096;

    private record Pause(Backlog.Ticket ticket, long untilMillis) {}

    private final SplittableFunction<T, R, O> function;
    private final CurrentCall call;
    private final Background background;
    private final Attempt attempt;
    private final Output<Object> out;
    private final ArrayDeque<Backlog.Ticket> ready = new ArrayDeque<>();
    private final Queue<Pause> paused = new PriorityQueue<>(Comparator.comparingLong(Pause::untilMillis));
    private final Backlog<Piece<T, R>> backlog;

    SplitOperator(Splitting<T, R, O> step, KeyedContext context) {
        this.function = step.function();
        this.call = context.call();
        this.background = context.background();
        this.attempt = new Attempt(context);
        this.out = attempt.output(call::key);
        this.backlog =
                new Backlog<>(context, step.name(), step.pieceType(), (ticket, row) -> queue(ticket, row.element()));
    }

    @Override
    @SuppressWarnings("unchecked")
    public void onEvents(Events events) {
        for (int row = 0; row < events.size(); row++) {
            events.select(row);
            Deferred<Piece<T, R>> piece = events.input(row) == Splitting.FROM_PEER
                    ? (Deferred<Piece<T, R>>) events.value(row)
                    : Deferred.of((Piece<T, R>) events.value(row), call);
            try {
                queue(backlog.add(piece), piece.element());
            } catch (RuntimeException unstorable) {
                attempt.fail(piece.element().element(), unstorable);
            }
            events.finish();
        }
    }

    private void queue(Backlog.Ticket ticket, Piece<T, R> piece) {
        if (piece.resumeAtMillis() == null) {
            ready.add(ticket);
        } else {
            paused.add(new Pause(ticket, piece.resumeAtMillis()));
        }
    }

    @Override
    public Workload work(int budget) {
        while (firstResumption() <= background.clockMillis()) {
            ready.add(paused.remove().ticket());
        }
        for (int left = budget; left > 0 && !ready.isEmpty(); ) {
            left -= Math.max(1, runSlice(ready.removeFirst(), left));
            if (background.isOutOfTime()) {
                break;
            }
        }
        boolean shared = budget > 0;
        while (shared && !ready.isEmpty() && background.hasIdlePeer()) {
            shared = share(ready.removeFirst());
        }
        return backlog.workload(ready.isEmpty() ? firstResumption() : Workload.NOW, ready.size() >= MAX_READY);
    }

    private long firstResumption() {
        return paused.isEmpty() ? Time.END : paused.element().untilMillis();
    }

    /** Returns how many positions were claimed. */
    private int runSlice(Backlog.Ticket ticket, int budget) {
        Deferred<Piece<T, R>> row = backlog.resume(ticket);
        T element = row.element().element();
        Slice<R, O> slice = new Slice<>(row.element().restriction(), budget, background, attempt, out);
        try {
            slice.run(function, element);
            Long resumeAt = slice.pauseMillis() == 0 ? null : background.clockMillis() + slice.pauseMillis();
            keep(ticket, new Piece<>(element, slice.rest(), resumeAt));
        } catch (Throwable cause) {
            if (slice.isAtPosition()) {
                fail(row, "position " + slice.lastClaimed(), cause);
                keep(ticket, new Piece<>(element, slice.rest(), null));
            } else {
                fail(row, slice.rest(), cause);
                backlog.remove(ticket);
            }
        }
        return slice.claims();
    }

    private void keep(Backlog.Ticket ticket, Piece<T, R> rest) {
        if (rest.restriction().isEmpty()) {
            backlog.remove(ticket);
        } else {
            backlog.update(ticket, rest);
            queue(ticket, rest);
        }
    }

    /** Gives a peer half of a piece, or all of one that cannot be split if others are left here. Returns whether it did. */
    private boolean share(Backlog.Ticket ticket) {
        Deferred<Piece<T, R>> row = backlog.resume(ticket);
        T element = row.element().element();
        List<R> halves = new ArrayList<>(row.element().restriction().split(2));
        halves.removeIf(Restriction::isEmpty);
        if (halves.size() == 2) {
            background.handToIdlePeer(row.with(new Piece<>(element, halves.get(1), null)));
            keep(ticket, new Piece<>(element, halves.get(0), null));
        } else if (!ready.isEmpty()) {
            background.handToIdlePeer(row);
            backlog.remove(ticket);
        } else {
            ready.add(ticket);
            return false;
        }
        return true;
    }

    private void fail(Deferred<Piece<T, R>> row, Object part, Throwable cause) {
        call.setOrigin(
                new Origin(row.origin().place() + ", " + part, row.origin().text()));
        attempt.fail(row.element().element(), cause);
    }
}
