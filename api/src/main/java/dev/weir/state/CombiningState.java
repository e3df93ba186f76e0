package dev.weir.state;

/**
 * An accumulator per key, to which values are added as an {@code Aggregate} says.
 *
 * @param <T> the values
 * @param <A> the accumulator
 */
public interface CombiningState<T, A> {
    /** @throws Exception what the aggregate's own function throws */
    void add(T value) throws Exception;

    /** The accumulator, which is the aggregate's zero if nothing was added. */
    A get();

    boolean isEmpty();

    void clear();
}
