package dev.weir.core.operator;

import org.jspecify.annotations.Nullable;

/**
 * An element as it reached a step.
 *
 * @param input which of the step's inputs it came by
 * @param key as in {@link Receiver#accept}
 */
public record Arrival(int input, @Nullable Object key, Object element) {
    public Arrival(@Nullable Object key, Object element) {
        this(0, key, element);
    }
}
