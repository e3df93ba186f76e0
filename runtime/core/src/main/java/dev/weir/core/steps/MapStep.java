package dev.weir.core.steps;

import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.function.Mapper;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

final class MapStep implements Receiver {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Mapper<Object, ?> function;
    private final StepContext context;
    private final Receiver next;

    MapStep(Mapper<Object, ?> function, StepContext context) {
        this.function = function;
        this.context = context;
        this.next = context.output(StepContext.MAIN);
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        Object result;
        try {
            result = Steps.present(function.apply(value), "result");
        } catch (Throwable cause) {
            context.refuse(new Arrival(key, value), cause);
            return;
        }
        next.accept(key, result);
    }

    @Override
    public boolean usesKey() {
        return next.usesKey();
    }
}
