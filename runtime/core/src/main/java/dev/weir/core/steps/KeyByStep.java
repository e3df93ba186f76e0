package dev.weir.core.steps;

import dev.weir.core.codec.Freezer;
import dev.weir.core.operator.Arrival;
import dev.weir.core.operator.Boxes;
import dev.weir.core.operator.Receiver;
import dev.weir.core.operator.StepContext;
import dev.weir.function.Mapper;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Computes the key, and checks it here, where a bad one fails only its own call. */
final class KeyByStep implements Receiver {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Mapper<Object, ?> function;
    private final @Nullable Freezer<Object> freezer;
    private final StepContext context;
    private final Receiver next;

    KeyByStep(Mapper<Object, ?> function, @Nullable Freezer<Object> freezer, StepContext context) {
        this.function = function;
        this.freezer = freezer;
        this.context = context;
        this.next = context.output(StepContext.MAIN);
    }

    @Override
    public void accept(@Nullable Object key, Object value) {
        Object newKey;
        try {
            newKey = Steps.present(Boxes.renew(function.apply(value)), "key");
            if (freezer != null) {
                newKey = freezer.freeze(newKey);
            }
        } catch (Throwable cause) {
            context.refuse(new Arrival(key, value), cause);
            return;
        }
        next.accept(newKey, value);
    }

    @Override
    public boolean usesKey() {
        return false;
    }
}
