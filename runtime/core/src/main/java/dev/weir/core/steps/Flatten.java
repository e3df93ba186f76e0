package dev.weir.core.steps;

import dev.weir.function.Expander;
import dev.weir.function.Mapper;
import dev.weir.function.Output;
import java.lang.invoke.MethodHandles;

/** Turns the function of a flatMap into that of a mapMulti. */
final class Flatten implements Expander<Object, Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Mapper<Object, Iterable<?>> function;

    Flatten(Mapper<Object, Iterable<?>> function) {
        this.function = function;
    }

    @Override
    public void expand(Object value, Output<Object> out) throws Exception {
        for (Object result : Steps.present(function.apply(value), "result")) {
            out.emit(result);
        }
    }
}
