package dev.weir.sql;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Another shape, for values that are converted first. A conversion may give null. */
record ConvertedShape(Shape target, Function<Object, @Nullable Object> conversion) implements Shape {
    @Override
    public String wireType() {
        return target.wireType();
    }

    @Override
    public @Nullable Object toWire(Object value) {
        Object converted = conversion.apply(value);
        return converted == null ? null : target.toWire(converted);
    }

    @Override
    public String fromWire(String wire) {
        return target.fromWire(wire);
    }

    @Override
    public boolean adapts() {
        return target.adapts();
    }

    @Override
    public void observe(Object value) {
        Object converted = conversion.apply(value);
        if (converted != null) {
            target.observe(converted);
        }
    }

    @Override
    public boolean isNested() {
        return target.isNested();
    }
}
