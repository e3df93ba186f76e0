package dev.weir.core.keyed;

import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.PaneCombiner;
import dev.weir.function.Folder;
import dev.weir.function.Merger;
import dev.weir.stream.Aggregate;
import dev.weir.type.DataType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A step that relies on what a user has declared of an aggregate. It runs as the step itself does; the declaration
 * travels with it so that a test can try it on the values of the step's input.
 *
 * @param why the user's reason
 */
public record ClaimedStep<T, A>(
        KeyedStep step,
        String why,
        boolean idempotent,
        Constant<A> zero,
        Folder<A, ? super T> fold,
        @Nullable Merger<A> merger)
        implements KeyedStep {
    /** Returns {@code step} itself if the aggregate is a built-in. */
    public static <T, A> KeyedStep of(KeyedStep step, Aggregate<T, A> aggregate, DataType<A> type) {
        return aggregate
                .reason()
                .<KeyedStep>map(why -> new ClaimedStep<T, A>(
                        step,
                        why,
                        aggregate instanceof Aggregate.Idempotent,
                        new Constant<>(type, aggregate.zero()),
                        aggregate.step(),
                        aggregate.merger().orElse(null)))
                .orElse(step);
    }

    @Override
    public boolean defersResults() {
        return step.defersResults();
    }

    @Override
    public Optional<Combiner> combiner() {
        return step.combiner();
    }

    @Override
    public Optional<PaneCombiner> paneCombiner() {
        return step.paneCombiner();
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        return step.instantiate(context);
    }
}
