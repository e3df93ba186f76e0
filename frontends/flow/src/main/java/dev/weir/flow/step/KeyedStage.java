package dev.weir.flow.step;

import dev.weir.core.external.Externals;
import dev.weir.core.keyed.Encores;
import dev.weir.core.keyed.Rounds;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Peek;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.Tables;
import dev.weir.core.state.UndoableTables;
import dev.weir.core.state.UndoableValue;
import dev.weir.core.steps.Attempt;
import dev.weir.flow.batch.DeclaredState;
import dev.weir.flow.batch.Signature;
import dev.weir.flow.call.Cell;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One worker's tables, timers and outputs of a computation, all of which a failing call leaves as they were. */
final class KeyedStage extends SharedStage {
    /** Takes the timers and visits that come up, with the current call standing at their key and time. */
    interface Listener {
        void onCall(int parentStream, long triggerTimestamp);
    }

    final KeyedContext context;
    final CurrentCall call;
    final Attempt attempt;
    final Tables tables;
    final Encores encores;
    final Externals externals;

    private final ComputationStep step;
    private final Cell[] cells;
    private final Receiver[] outputs;
    private final Timers[] timers;
    private final Rounds[] rounds;
    private final @Nullable SourceClock clock;

    KeyedStage(ComputationStep step, KeyedContext context) {
        super(step.signature(), step.services());
        Signature signature = step.signature();
        this.step = step;
        this.context = context;
        this.call = context.call();
        this.attempt = new Attempt(context);
        this.tables = UndoableTables.of(context, attempt);
        this.encores = new Encores(call, attempt);
        this.externals = new Externals(context, signature.key().keyType());
        this.cells = IntStream.range(0, step.homes().size())
                .mapToObj(state ->
                        cellOf(signature.states().get(state), step.homes().get(state)))
                .toArray(Cell[]::new);
        this.outputs = IntStream.range(0, signature.outputs().size())
                .mapToObj(output -> attempt.receiver(Integer.toString(output)))
                .toArray(Receiver[]::new);
        this.timers = new Timers[signature.timers().size()];
        this.rounds = new Rounds[step.visitors().size()];
        this.clock =
                step.sourceTime() == null ? null : new SourceClock(step.sourceTime(), step.name(), tables, context);
    }

    private Cell cellOf(DeclaredState state, Home home) {
        DataType<Object> type = state.dataType();
        if (home instanceof Home.Own own) {
            return context.copyOf(Cell.class, TableCell.TEMPLATE, state, tables.value(own.table(), type));
        } else if (home instanceof Home.External external) {
            ValueState<Object> rows = externals.value(external.table(), type);
            return new TableCell(state, attempt.isUndoable() ? new UndoableValue<>(rows, attempt) : rows);
        } else if (home instanceof Home.LookedUp lookedUp) {
            return new JoinedCell(externals.lookUp(lookedUp.table(), type, lookedUp.lifetime())::get);
        }
        Home.Joined joined = (Home.Joined) home;
        Peek peek = context.peek(joined.step());
        ValueState<Object> rows = peek.value(joined.table());
        return new JoinedCell(() -> peek.select(call.key()) ? rows.get() : null);
    }

    /** Declares the timers and the rounds of visits. */
    void listen(Listener listener) {
        Signature signature = step.signature();
        Arrays.setAll(
                timers,
                index -> new Timers(
                        step.timerTables().get(index),
                        signature.timers().get(index),
                        this,
                        trigger -> listener.onCall(signature.firstTimer() + index, trigger)));
        Arrays.setAll(rounds, index -> {
            ComputationStep.Visitor visitor = step.visitors().get(index);
            Runnable visit = () -> {
                if (visitor.states().stream().anyMatch(state -> cells[state].get() != null)) {
                    listener.onCall(signature.firstVisitor() + index, 0);
                }
            };
            context.atEnd(visit);
            return new Rounds(visitor.table(), visitor.period(), context, visit);
        });
    }

    /** The event time that the current message brings. */
    long beginMessage() {
        if (clock == null) {
            return Seconds.of(call.timestamp());
        }
        clock.start();
        attempt.end();
        return 0;
    }

    /** Ends a call, failed or not. */
    void end() {
        attempt.end();
        if (clock != null) {
            clock.settle();
        }
        for (Rounds round : rounds) {
            round.include();
        }
    }

    long greatestTimestamp(long ofInput) {
        return clock == null ? ofInput : Math.min(ofInput, clock.greatestMillis());
    }

    long now() {
        return Seconds.of(call.nowMillis());
    }

    @Override
    public long watermark() {
        return clock == null ? Seconds.of(call.watermark()) : 0;
    }

    @Override
    public Cell cell(int state) {
        return cells[state];
    }

    @Override
    public void emit(int output, Row row, long eventTimestamp, boolean distribute) {
        long inherited = call.timestamp();
        if (clock != null) {
            call.setEventTime(clock.timeOf(output, row, eventTimestamp));
        } else if (eventTimestamp != 0) {
            call.setTimestamp(Seconds.toMillis(eventTimestamp));
        }
        if (distribute) {
            outputs[output].accept(null, row);
        }
        call.setTimestamp(inherited);
    }

    @Override
    public void addTimer(int timerStream, long triggerTimestamp, long eventTimestamp) {
        timers[timerStream].add(
                Seconds.toMillis(triggerTimestamp), Seconds.orInherited(eventTimestamp, call.timestamp()));
    }

    private record JoinedCell(Supplier<@Nullable Object> values) implements Cell {
        @Override
        public @Nullable Object get() {
            return values.get();
        }

        @Override
        public void set(@Nullable Object value) {
            throw new UnsupportedOperationException("A joined state cannot be written.");
        }
    }
}
