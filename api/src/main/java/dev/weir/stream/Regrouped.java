package dev.weir.stream;

import dev.weir.function.Folder;
import dev.weir.function.LongMapper;
import dev.weir.function.Mapper;
import dev.weir.type.DataType;
import java.math.BigDecimal;

/**
 * A state's values in groups, about to be aggregated. A group has a row for as long as it has a member.
 *
 * @param <G> the groups' keys
 */
public interface Regrouped<G, V> {
    KeyedState<G, Long> count(String name);

    /** A sum that fails, rather than wrap, when it leaves the range of a long. */
    KeyedState<G, Long> sum(String name, LongMapper<? super V> amount);

    /** An exact sum. It keeps the decimal places of members that have left. */
    KeyedState<G, BigDecimal> sumDecimals(String name, Mapper<? super V, BigDecimal> amount);

    /**
     * Where failures are set aside, a value that {@code add} throws on is rejected, and is never retracted. A failure of
     * {@code retract} always stops the run, since the group would be wrong from then on.
     *
     * @param why the reason that order cannot matter and that {@code retract} undoes {@code add}
     */
    <A> KeyedState<G, A> aggregate(
            String name, String why, A zero, Folder<A, ? super V> add, Folder<A, ? super V> retract);

    <A> KeyedState<G, A> aggregate(
            String name, String why, DataType<A> type, A zero, Folder<A, ? super V> add, Folder<A, ? super V> retract);
}
