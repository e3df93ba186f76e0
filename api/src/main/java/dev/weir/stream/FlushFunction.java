package dev.weir.stream;

import dev.weir.function.Output;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.Optional;

/** Makes results of all of a state's keys at once. For SQL over them, see {@code dev.weir.sql.Frames}. */
@FunctionalInterface
public interface FlushFunction<K, V, R> extends Serializable {
    void flush(Gathered<K, V> all, Output<R> out) throws Exception;

    /** The type of the results, where the function's signature does not name it. */
    default Optional<DataType<R>> resultType() {
        return Optional.empty();
    }
}
