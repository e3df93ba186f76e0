package dev.weir.core.steps;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import dev.weir.function.Output;
import dev.weir.function.SideOutput;
import dev.weir.spi.Call;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a call into user code all or nothing, where failing calls are set aside: its output is held back until it has
 * returned, and its changes to state are undone if it throws. Where a failure stops the run, nothing since the last
 * commit survives anyway, and this does no work.
 */
public final class Attempt {
    private final StepContext context;
    private final boolean undoable;
    private final List<Runnable> heldOutput = new ArrayList<>();
    private final ArrayDeque<Runnable> undo = new ArrayDeque<>();
    private final Map<String, Receiver> receivers = new HashMap<>();
    private boolean closed;

    public Attempt(StepContext context) {
        this.context = context;
        this.undoable = context.setsAside();
    }

    /** The name of the output that a tag stands for. */
    public static String outputOf(SideOutput<?> tag) {
        if (tag.name().equals(StepContext.MAIN)) {
            throw new PipelineException("A side output needs a name.");
        }
        return tag.name();
    }

    public boolean isUndoable() {
        return undoable;
    }

    @SuppressWarnings("unchecked")
    public Output<Object> output(Supplier<Object> currentKey) {
        return context.copyOf(Output.class, StepOutput.TEMPLATE, this, currentKey);
    }

    /** Notes how to take back a change that the current call has made. */
    public void onUndo(Runnable action) {
        undo.push(action);
    }

    /** Makes one call that no element stands for, such as a timer's. */
    public void run(Call call) {
        try {
            call.run();
        } catch (Throwable cause) {
            fail(null, cause);
        }
        end();
    }

    public void fail(@Nullable Object element, Throwable cause) {
        context.fail(element, cause);
        takeBack();
    }

    /** See {@link StepContext#refuse}. */
    public void refuse(Arrival arrival, Throwable cause) {
        context.refuse(arrival, cause);
        takeBack();
    }

    private void takeBack() {
        heldOutput.clear();
        while (!undo.isEmpty()) {
            undo.pop().run();
        }
    }

    /** Ends the call, failed or not. */
    public void end() {
        if (undoable) {
            undo.clear();
            heldOutput.forEach(Runnable::run);
            heldOutput.clear();
        }
    }

    /** Says that the last call has been made, so that later output is refused and not lost. */
    public void close() {
        closed = true;
    }

    void requireOpen() {
        if (closed) {
            throw new WeirException("Output can be used only while an event or a timer is being handled, not in close."
                    + " Keep what is pending in state, and emit it from a timer.");
        }
    }

    /** Where the current call's results for one of the step's outputs go. */
    public Receiver receiver(String output) {
        return undoable
                ? receivers.computeIfAbsent(output, name -> new Held(context.output(name)))
                : context.output(output);
    }

    private final class Held implements Receiver {
        private final Receiver next;

        Held(Receiver next) {
            this.next = next;
        }

        @Override
        public void accept(@Nullable Object key, Object value) {
            if (context instanceof KeyedContext keyed) {
                // One call may give its results different times.
                EventTime time = keyed.call().eventTime();
                heldOutput.add(() -> keyed.call().setEventTime(time));
            }
            heldOutput.add(() -> next.accept(key, value));
        }

        @Override
        public boolean usesKey() {
            return next.usesKey();
        }
    }
}
