package dev.weir.core.steps;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.function.Expander;
import dev.weir.function.Output;
import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

final class ExpandStep implements Receiver, Supplier<Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Expander<Object, Object> function;
    private final Attempt attempt;
    private final Output<Object> out;
    private final boolean usesKey;
    private @Nullable Object currentKey;

    ExpandStep(Expander<Object, Object> function, StepContext context) {
        this.function = function;
        this.attempt = new Attempt(context);
        this.out = attempt.output(this);
        this.usesKey = context.output(StepContext.MAIN).usesKey() || context.hasSideOutputs();
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        if (key != null) {
            currentKey = key;
        }
        try {
            function.expand(value, out);
        } catch (Throwable cause) {
            attempt.refuse(new Arrival(key, value), cause);
        }
        attempt.end();
    }

    @Override
    public @Nullable Object get() {
        return currentKey;
    }

    @Override
    public boolean usesKey() {
        return usesKey;
    }
}
