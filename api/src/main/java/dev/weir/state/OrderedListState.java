package dev.weir.state;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A list per key that is sorted by time, to the millisecond; elements of one time stay in the order of adding. A range
 * includes {@code from} and excludes {@code until}, and may reach to {@link Instant#MIN} or {@link Instant#MAX}. A
 * commit writes only the elements that changed. Reads return unmodifiable copies.
 */
public interface OrderedListState<T> {
    void add(Instant time, T value);

    /** The earliest element, or null if there is none. */
    @Nullable
    Timestamped<T> first();

    List<Timestamped<T>> range(Instant from, Instant until);

    default List<Timestamped<T>> toList() {
        return range(Instant.MIN, Instant.MAX);
    }

    int size();

    default boolean isEmpty() {
        return size() == 0;
    }

    void clearRange(Instant from, Instant until);

    void clear();
}
