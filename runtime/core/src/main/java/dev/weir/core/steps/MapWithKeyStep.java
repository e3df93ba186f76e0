package dev.weir.core.steps;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.function.KeyedMapper;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

final class MapWithKeyStep implements Receiver {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final KeyedMapper<Object, Object, ?> function;
    private final StepContext context;
    private final Receiver next;

    MapWithKeyStep(KeyedMapper<Object, Object, ?> function, StepContext context) {
        this.function = function;
        this.context = context;
        this.next = context.output(StepContext.MAIN);
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        Object result;
        try {
            result = Steps.present(function.apply(requireNonNull(key), value), "result");
        } catch (Throwable cause) {
            context.refuse(new Arrival(key, value), cause);
            return;
        }
        next.accept(key, result);
    }

    @Override
    public boolean usesKey() {
        return true;
    }
}
