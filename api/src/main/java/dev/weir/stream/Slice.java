package dev.weir.stream;

import dev.weir.function.Joiner;
import java.util.Optional;

/** One or several collections as a request sees them: all at one instant, and with no copy made. */
public interface Slice<K, V> {
    /** Adds another with the same type of key. The result knows each key that either of the two knows. */
    <W, R> Slice<K, R> with(Slice<K, W> other, Joiner<? super Optional<V>, ? super Optional<W>, ? extends R> joiner);
}
