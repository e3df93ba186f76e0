package dev.weir.core.operator;

import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;

/**
 * Lets a runner accumulate a keyed step's events before it sends them, so that a frequent key crosses once. It is free not
 * to, and must not where records are set aside: a partial result that fails stands for many.
 */
public interface Combiner extends Serializable {
    /** The step's input for partial results. */
    int INPUT = 1;

    /** A link that holds results back. */
    interface Link extends Receiver {
        /** Sends all that is held. The runner calls this before a commit, and before time moves on. */
        void flush();

        /** If it would only pass on the next so many events, counts them as passed and returns true. */
        boolean passOver(int events);
    }

    DataType<?> partialType();

    /** Whether an output of the step follows its events one by one. */
    boolean showsIn(String output);

    /**
     * @param places says how many places for keys the link may have, if it would like so many. Both are powers of two. It
     *     is asked again after each flush.
     * @param events takes what is not combined
     * @param partials leads to {@link #INPUT}
     * @param saved is told a key, and how many rows fewer than events were sent for it
     */
    Link instantiate(
            StepContext context,
            DataType<?> keyType,
            Receiver events,
            Receiver partials,
            ObjIntConsumer<Object> saved,
            IntUnaryOperator places);
}
