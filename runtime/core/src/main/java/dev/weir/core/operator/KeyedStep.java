package dev.weir.core.operator;

import java.io.Serializable;
import java.util.Optional;

/** Makes the operator that serves one worker's share of the keys. */
@FunctionalInterface
public interface KeyedStep extends Serializable {
    /** Declares the step's state through {@code context}, the same each time, and acquires nothing else. */
    KeyedOperator instantiate(KeyedContext context);

    /** Whether the step keeps events and emits what comes of them later, so that no caller can wait for it. */
    default boolean defersResults() {
        return false;
    }

    /** Whether each batch costs so much, as a call to another process does, that larger ones are worth their memory. */
    default boolean prefersLargeBatches() {
        return false;
    }

    /** See {@link dev.weir.core.plan.Combiners}, which says whether it may be used. */
    default Optional<Combiner> combiner() {
        return Optional.empty();
    }

    default Optional<PaneCombiner> paneCombiner() {
        return Optional.empty();
    }
}
