package dev.weir.state;

import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What combining state needs of an {@code Aggregate}, which is the one class that may implement this.
 *
 * @param <T> the values
 * @param <A> the accumulator
 */
public interface Accumulation<T, A> {
    A zero();

    A add(A accumulator, T value) throws Exception;

    /** The function behind {@link #add}, whose signature may name the accumulator's type. */
    Serializable step();

    /** The user's functions within it, which a runner opens and closes if they have a life cycle. */
    List<Serializable> functions();

    /** The accumulator's type, if it was stated or follows from that of the values. */
    Optional<DataType<?>> type(Supplier<DataType<?>> valueType);
}
