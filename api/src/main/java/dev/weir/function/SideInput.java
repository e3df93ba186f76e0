package dev.weir.function;

import dev.weir.type.DataType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Names a map that a stateful function can read under every key, such as exchange rates or rules. The function declares
 * it as a field, and the pipeline feeds it with {@code withSideInput}. Every worker holds all of it in memory.
 *
 * @param removal if not null, a value that meets it removes its key from the map
 */
public record SideInput<K, V>(
        String name,
        DataType<K> keyType,
        DataType<V> valueType,
        @Nullable Condition<? super V> removal) implements Serializable {

    public static <K, V> SideInput<K, V> of(String name, Class<K> keyType, Class<V> valueType) {
        return of(name, DataType.of(keyType), DataType.of(valueType));
    }

    public static <K, V> SideInput<K, V> of(String name, DataType<K> keyType, DataType<V> valueType) {
        return new SideInput<>(name, keyType, valueType, null);
    }

    /** The same side input, fed so that a value that meets {@code condition} removes its key. */
    public SideInput<K, V> removeIf(Condition<? super V> condition) {
        return new SideInput<>(name, keyType, valueType, condition);
    }
}
