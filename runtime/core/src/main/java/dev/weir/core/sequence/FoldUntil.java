package dev.weir.core.sequence;

import dev.weir.core.operator.Receiver;
import dev.weir.core.steps.Steps;
import dev.weir.function.Condition;
import dev.weir.function.Folder;
import dev.weir.spi.EventHandler;
import dev.weir.state.ValueState;
import java.lang.invoke.MethodHandles;

/** Folds in one table and moves the accumulator to another once it is done, so that readers of that see only final values. */
final class FoldUntil implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final ValueState<Object> result;
    private final ValueState<Object> partial;
    private final Object zero;
    private final Folder<Object, Object> step;
    private final Condition<Object> done;
    private final Receiver out;

    FoldUntil(
            ValueState<Object> result,
            ValueState<Object> partial,
            Object zero,
            Folder<Object, Object> step,
            Condition<Object> done,
            Receiver out) {
        this.result = result;
        this.partial = partial;
        this.zero = zero;
        this.step = step;
        this.done = done;
        this.out = out;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        if (result.isPresent()) {
            return;
        }
        Object next = Steps.present(step.apply(partial.getOrDefault(zero), event), "accumulator");
        if (done.test(next)) {
            result.set(next);
            partial.clear();
            out.accept(key, next);
        } else {
            partial.set(next);
        }
    }
}
