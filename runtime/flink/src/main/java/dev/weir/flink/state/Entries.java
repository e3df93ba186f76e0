package dev.weir.flink.state;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The selected key's map in one of Flink's states, or a broadcast map. Flink's own have no type in common. */
interface Entries {
    @Nullable
    Object get(Object subKey);

    void put(Object subKey, Object value);

    void remove(Object subKey);

    void clear();

    /** Entries that can also be seen as a whole. */
    interface Listed extends Entries {
        Iterable<Map.Entry<Object, Object>> all();

        int size();

        default boolean isEmpty() {
            return size() == 0;
        }
    }
}
