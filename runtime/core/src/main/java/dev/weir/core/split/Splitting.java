package dev.weir.core.split;

import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.StatelessStep;
import dev.weir.split.Restriction;
import dev.weir.split.SplittableFunction;
import dev.weir.type.DataType;
import java.io.Serializable;

/**
 * The two steps behind one splittable function.
 *
 * @param pieceType the type of what the first sends to the second
 */
public record Splitting<T, R extends Restriction<R>, O>(
        String name, SplittableFunction<T, R, O> function, DataType<?> pieceType) implements Serializable {

    /** The input of the keyed step by which its instances hand each other pieces with their origin and time. */
    public static final int FROM_PEER = 1;

    public static <T, R extends Restriction<R>, O> Splitting<T, R, O> of(
            String name, SplittableFunction<T, R, O> function, DataType<?> elementType, DataType<?> restrictionType) {
        return new Splitting<>(name, function, DataType.generic(Piece.class, elementType, restrictionType));
    }

    public StatelessStep dealing() {
        return context -> new Dealer<>(function, context);
    }

    public KeyedStep working() {
        return context -> new SplitOperator<>(this, context);
    }
}
