package dev.weir.state;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list per key, in the order of adding. A commit writes only the elements that changed. None is null. */
public interface ListState<T> {
    void add(T element);

    default void addAll(Iterable<? extends T> elements) {
        elements.forEach(this::add);
    }

    /** Removes and returns the element that was added first, or null if there is none. */
    @Nullable
    T pollFirst();

    int size();

    default boolean isEmpty() {
        return size() == 0;
    }

    /** An unmodifiable copy. Later changes to the state do not show in it. */
    List<T> toList();

    void clear();
}
