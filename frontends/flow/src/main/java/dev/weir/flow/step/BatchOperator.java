package dev.weir.flow.step;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Events;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.error.WeirException;
import dev.weir.flow.batch.Batch;
import dev.weir.flow.batch.BatchProcessor;
import dev.weir.flow.batch.CallFailure;
import dev.weir.flow.batch.RemoteFunction;
import dev.weir.flow.call.LocalProcessor;
import dev.weir.flow.computation.ProcessFunction;
import dev.weir.function.FunctionContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives a {@link BatchProcessor} each of the runner's batches in one call, and likewise the timers and visits that come up
 * together. It goes through the items twice: to read their keys' state, and to store the results.
 */
final class BatchOperator implements KeyedOperator {
    private final ComputationStep step;
    private final KeyedStage stage;
    private final Batch batch;
    private final IntFunction<@Nullable Object> currentState;
    private final boolean timersChain;
    private final Map<Object, List<Items.Due>> due = new LinkedHashMap<>();
    private final LastTimers lastTimers;
    private @Nullable BatchProcessor processor;
    private long dueWatermark;
    private boolean inRounds;

    BatchOperator(ComputationStep step, KeyedStage stage) {
        this.step = step;
        this.stage = stage;
        this.batch = new Batch(step.signature());
        this.timersChain = LastTimers.canChain(step.signature());
        this.lastTimers = new LastTimers(step.signature());
        this.currentState = state -> stage.cell(state).get();
        stage.listen(this::note);
    }

    @Override
    public void open(FunctionContext context) throws IOException {
        ProcessFunction function = step.function().get();
        processor = function instanceof RemoteFunction remote
                ? remote.connect(step.signature())
                : new LocalProcessor(step.signature(), function, stage::resource);
    }

    @Override
    public long greatestTimestamp(long ofInput) {
        return stage.greatestTimestamp(ofInput);
    }

    @Override
    public void onEvents(Events events) {
        stage.services.requireSound();
        run(new Items.Messages(events, stage), events.size());
    }

    private void note(int stream, long triggerTimestamp) {
        Object key = stage.call.key();
        dueWatermark = Math.max(dueWatermark, stage.watermark());
        Items.Due call = new Items.Due(key, stream, triggerTimestamp, stage.call.eventTime());
        if (timersChain && stage.call.isPastLastEvent()) {
            lastTimers.note(call);
        } else {
            due.computeIfAbsent(key, unused -> new ArrayList<>()).add(call);
        }
    }

    @Override
    public boolean afterTimers() {
        List<Items.Due> calls = due.values().stream().flatMap(List::stream).toList();
        due.clear();
        boolean any = run(calls);
        inRounds = true;
        while (run(lastTimers.nextRound())) {
            any = true;
        }
        inRounds = false;
        return any;
    }

    /** Returns whether there were any. */
    private boolean run(List<Items.Due> calls) {
        run(new Items.Noted(calls, stage), calls.size());
        return !calls.isEmpty();
    }

    /** After a failure it takes fewer items at a time, and then more again, so that none is sent very often. */
    private void run(Items items, int size) {
        for (int from = 0, span = size; from < size; ) {
            int count = Math.min(span, size - from);
            CallFailure failure = read(items, from, from + count);
            if (failure == null) {
                failure = process();
            }
            if (failure == null) {
                store(items, from, from + count);
                from += count;
                span = 2 * count;
            } else if (count == 1 || !stage.context.setsAside()) {
                int item = from + Math.max(0, failure.item());
                items.select(item);
                items.fail(item, explained(failure, count), true);
                stage.end();
                items.finish();
                from += count;
            } else {
                span = failure.item() < 0 ? count / 2 : Math.max(1, failure.item());
            }
        }
    }

    private static Throwable explained(CallFailure failure, int size) {
        Throwable cause = requireNonNull(failure.getCause());
        return failure.item() >= 0 || size == 1
                ? cause
                : new WeirException(
                        "It is the first of a batch of " + size + ", on which the function threw " + cause, cause);
    }

    private @Nullable CallFailure read(Items items, int from, int to) {
        for (int item = from; item < to; item++) {
            items.select(item);
            if (item == from) {
                batch.begin(
                        items instanceof Items.Noted ? dueWatermark : stage.watermark(),
                        stage.now(),
                        stage.dynamicParameters());
            }
            try {
                items.addTo(batch, item, batch.addKey(items.key(item), currentState));
            } catch (WeirException unreadable) {
                return new CallFailure(item - from, unreadable);
            } finally {
                items.finish();
            }
        }
        return null;
    }

    private @Nullable CallFailure process() {
        try {
            requireNonNull(processor).process(batch);
            return null;
        } catch (CallFailure failure) {
            return failure;
        } catch (IOException e) {
            throw new WeirException(
                    "The function of '" + step.signature().id() + "' cannot be reached: " + e.getMessage(), e);
        }
    }

    /** A key's state is stored with its first item. A result goes out with its parent, or after the one before it. */
    private void store(Items items, int from, int to) {
        List<Batch.Output> outputs = batch.outputs();
        List<Batch.NewTimer> timers = batch.timers().stream()
                .sorted(Comparator.comparingInt(Batch.NewTimer::parent))
                .toList();
        int keys = 0;
        int output = 0;
        int timer = 0;
        for (int item = 0; item < to - from; item++) {
            int firstOutput = output;
            int firstTimer = timer;
            while (output < outputs.size() && outputs.get(output).parent() <= item) {
                output++;
            }
            while (timer < timers.size() && timers.get(timer).parent() == item) {
                timer++;
            }
            boolean newKey = batch.keyIndex(item) == keys;
            if (newKey || output > firstOutput || timer > firstTimer) {
                items.select(from + item);
                try {
                    if (newKey) {
                        storeState(keys++);
                    }
                    for (int result = firstOutput; result < output; result++) {
                        emit(outputs.get(result));
                    }
                    for (int result = firstTimer; result < timer; result++) {
                        set(timers.get(result));
                    }
                } catch (RuntimeException refused) {
                    items.fail(from + item, refused, false);
                }
                stage.end();
                items.finish();
            }
        }
    }

    private void storeState(int key) {
        for (int state = 0; state < step.homes().size(); state++) {
            if (batch.isChanged(state, key)) {
                stage.cell(state).set(batch.state(state, key));
            }
        }
    }

    private void emit(Batch.Output output) {
        long own = output.eventTimestamp();
        stage.emit(
                output.stream(),
                output.row(),
                own == 0 ? batch.eventTimestamp(output.parent()) : own,
                output.distribute());
    }

    private void set(Batch.NewTimer timer) {
        if (inRounds) {
            lastTimers.set(batch.key(batch.keyIndex(timer.parent())), timer, stage.call.eventTime());
        } else {
            stage.addTimer(timer.stream(), timer.triggerTimestamp(), timer.eventTimestamp());
        }
    }

    @Override
    public void close() throws IOException {
        if (processor != null) {
            processor.close();
        }
    }
}
