package dev.weir.stream;

import dev.weir.function.Joiner;
import java.util.Optional;

/**
 * The pairs of a {@link Join}. Each gives one result, which keeps the key. An outer join also gives one for each element
 * that is left without a partner, once the watermark shows that none can come. Results are never late.
 */
public interface Partners<K, L, R> {
    <O> KeyedStream<K, O> inner(Joiner<? super L, ? super R, ? extends O> joiner);

    /** Keeps every left element. */
    <O> KeyedStream<K, O> leftOuter(Joiner<? super L, ? super Optional<R>, ? extends O> joiner);

    /** Keeps every right element. */
    <O> KeyedStream<K, O> rightOuter(Joiner<? super Optional<L>, ? super R, ? extends O> joiner);

    /** Keeps every element. At least one of the two arguments is present. */
    <O> KeyedStream<K, O> fullOuter(Joiner<? super Optional<L>, ? super Optional<R>, ? extends O> joiner);
}
