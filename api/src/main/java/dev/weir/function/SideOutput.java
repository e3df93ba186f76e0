package dev.weir.function;

import dev.weir.type.DataType;
import java.io.Serializable;

/** Names an extra output of a step, which may have another type than its main one. */
public record SideOutput<T>(String name, DataType<T> type) implements Serializable {
    public static <T> SideOutput<T> of(String name, Class<T> type) {
        return new SideOutput<>(name, DataType.of(type));
    }
}
