package dev.weir.core.operator;

import org.jspecify.annotations.Nullable;

/** The next link in a chain of fused steps. */
public interface Receiver {
    /** @param key null on a stream without keys, and perhaps when {@link #usesKey} is false */
    void accept(@Nullable Object key, Object value);

    /** Whether this link or a later one reads the key. If none does, the sender may save itself the look-up. */
    boolean usesKey();
}
