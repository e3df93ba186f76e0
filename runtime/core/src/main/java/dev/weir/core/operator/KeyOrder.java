package dev.weir.core.operator;

import dev.weir.core.codec.KeyEquality;
import dev.weir.type.DataType;
import dev.weir.type.ScalarType;
import java.util.Arrays;
import java.util.Comparator;

/** An order of keys that is the same on every run: the natural one where there is one. */
public final class KeyOrder {
    private KeyOrder() {}

    @SuppressWarnings("unchecked")
    public static Comparator<Object> of(DataType<?> type) {
        if (type instanceof ScalarType<?> && Comparable.class.isAssignableFrom(type.javaClass())) {
            return (a, b) -> ((Comparable<Object>) a).compareTo(b);
        }
        KeyEquality<Object> equality = KeyEquality.of((DataType<Object>) type);
        return Comparator.comparingInt(equality::hash).thenComparing(equality::canonical, Arrays::compare);
    }
}
