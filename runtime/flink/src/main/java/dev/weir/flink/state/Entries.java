package dev.weir.flink.state;

import java.util.Map;
import org.apache.flink.util.function.BiConsumerWithException;
import org.apache.flink.util.function.FunctionWithException;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/** The selected key's map in one of Flink's states, or a broadcast map. Flink's own have no type in common. */
interface Entries {
    @Nullable
    Object get(Object subKey);

    void put(Object subKey, Object value);

    void remove(Object subKey);

    Iterable<Map.Entry<Object, Object>> all();

    void clear();

    /** Those that Flink's methods reach. */
    record Called(
            FunctionWithException<Object, @Nullable Object, Exception> getter,
            BiConsumerWithException<Object, Object, Exception> putter,
            ThrowingConsumer<Object, Exception> remover,
            Cursor.Access<Iterable<Map.Entry<Object, Object>>> lister,
            Runnable clearer)
            implements Entries {
        @Override
        public @Nullable Object get(Object subKey) {
            try {
                return getter.apply(subKey);
            } catch (Exception cause) {
                throw Cursor.broken(cause);
            }
        }

        @Override
        public void put(Object subKey, Object value) {
            try {
                putter.accept(subKey, value);
            } catch (Exception cause) {
                throw Cursor.broken(cause);
            }
        }

        @Override
        public void remove(Object subKey) {
            try {
                remover.accept(subKey);
            } catch (Exception cause) {
                throw Cursor.broken(cause);
            }
        }

        @Override
        public Iterable<Map.Entry<Object, Object>> all() {
            return Cursor.access(lister);
        }

        @Override
        public void clear() {
            clearer.run();
        }
    }
}
