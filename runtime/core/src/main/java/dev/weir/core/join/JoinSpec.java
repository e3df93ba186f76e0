package dev.weir.core.join;

import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.core.steps.Attempt;
import dev.weir.function.Joiner;
import dev.weir.type.DataType;
import java.io.Serializable;

/**
 * What all joins have in common. The left stream is the step's input 0, and the right one its input 1.
 *
 * @param keepsLeft whether a left element without a partner gives a result
 */
public record JoinSpec(
        String name,
        DataType<?> leftType,
        DataType<?> rightType,
        boolean keepsLeft,
        boolean keepsRight,
        Joiner<?, ?, ?> joiner)
        implements Serializable {

    Timeline<Object> declareLeft(Tables tables) {
        return declare(tables, "_left", leftType);
    }

    Timeline<Object> declareRight(Tables tables) {
        return declare(tables, "_right", rightType);
    }

    /** For a join in which each element searches the other side. */
    void expectSearches(Tables tables) {
        tables.expect(name + "_left", Timeline.Reach.BOTH_ENDS);
        tables.expect(name + "_right", Timeline.Reach.BOTH_ENDS);
    }

    Pairs pairs(KeyedContext context, Attempt attempt) {
        return context.copyOf(Pairs.class, JoinedPairs.TEMPLATE, this, attempt, attempt.output(context.call()::key));
    }

    @SuppressWarnings("unchecked")
    private Timeline<Object> declare(Tables tables, String suffix, DataType<?> type) {
        return tables.timeline(name + suffix, Timeline.Layout.MOMENTS, (DataType<Object>) type);
    }
}
