package dev.weir.spec.block;

import dev.weir.function.Mapper;
import dev.weir.spi.NamedStep;

/** Checks what a function gives, for unsigned numbers that no record holds: a key, or a topic's whole value. */
public record InRange(String stepName, String field, Unsigned range, Mapper<Object, Object> function)
        implements Mapper<Object, Object>, NamedStep {
    @Override
    public Object apply(Object event) throws Exception {
        Object result = function.apply(event);
        range.check(field, result);
        return result;
    }
}
