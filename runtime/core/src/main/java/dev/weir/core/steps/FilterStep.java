package dev.weir.core.steps;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.function.Condition;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

final class FilterStep implements Receiver {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Condition<Object> function;
    private final StepContext context;
    private final Receiver next;

    FilterStep(Condition<Object> function, StepContext context) {
        this.function = function;
        this.context = context;
        this.next = context.output(StepContext.MAIN);
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        boolean keep;
        try {
            keep = function.test(value);
        } catch (Throwable cause) {
            context.refuse(new Arrival(key, value), cause);
            return;
        }
        if (keep) {
            next.accept(key, value);
        }
    }

    @Override
    public boolean usesKey() {
        return next.usesKey();
    }
}
