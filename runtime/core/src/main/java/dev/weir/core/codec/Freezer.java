package dev.weir.core.codec;

import dev.weir.type.DataType;
import org.jspecify.annotations.Nullable;

/** Stands between user code and stored values, so that neither can change the other's. Thread-safe. */
public interface Freezer<T> {
    @SuppressWarnings("unchecked")
    static <T> Freezer<T> of(DataType<T> type) {
        return (Freezer<T>) Freezers.of(type);
    }

    /**
     * Returns an equal value that the caller can no longer change: the same instance if it is immutable throughout.
     *
     * @throws dev.weir.error.WeirException naming the field, if the value does not fit the type and so could not be written later
     */
    T freeze(T value);

    /** Like {@link #freeze}, for a value that may share much with a frozen one, which need not be checked again. */
    default T freezeAfter(@Nullable T frozen, T value) {
        return freeze(value);
    }

    /** Whether even a frozen value can be changed by whoever holds it. */
    boolean isMutable();

    /** Returns a frozen value for user code: a copy if it holds byte arrays or custom values, else the same instance. */
    T expose(T stored);
}
