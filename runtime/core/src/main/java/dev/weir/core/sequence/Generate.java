package dev.weir.core.sequence;

import dev.weir.core.operator.Receiver;
import dev.weir.function.Condition;
import dev.weir.function.Folder;
import dev.weir.function.Joiner;
import dev.weir.spi.EventHandler;
import dev.weir.state.ValueState;
import java.lang.invoke.MethodHandles;

/** Moves a key's state on with each event and emits a result, until the state says that the key has ended. */
final class Generate implements EventHandler {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final ValueState<Object> state;
    private final Object zero;
    private final Folder<Object, Object> step;
    private final Condition<Object> ended;
    private final Joiner<Object, Object, Object> result;
    private final Receiver out;

    /** @param result takes the new state and the event, and must not throw */
    Generate(
            ValueState<Object> state,
            Object zero,
            Folder<Object, Object> step,
            Condition<Object> ended,
            Joiner<Object, Object, Object> result,
            Receiver out) {
        this.state = state;
        this.zero = zero;
        this.step = step;
        this.ended = ended;
        this.result = result;
        this.out = out;
    }

    @Override
    public void onEvent(int input, Object key, Object event) throws Exception {
        Object before = state.getOrDefault(zero);
        if (!ended.test(before)) {
            Object after = step.apply(before, event);
            state.set(after);
            out.accept(key, result.apply(after, event));
        }
    }
}
