package dev.weir.core.join;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.core.state.UndoableTables;
import dev.weir.core.steps.Attempt;
import dev.weir.error.PipelineException;
import dev.weir.spi.EventHandler;
import dev.weir.type.DataType;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Pairs each left element with the right ones whose time is {@code fromMillis} to {@code toMillis} after its own. */
public record IntervalJoinStep(JoinSpec spec, long fromMillis, long toMillis) implements KeyedStep {
    /**
     * One input's elements.
     *
     * @param unmatched on an outer side, the times whose elements have no partner yet. Matching goes by time alone, so
     *     the elements of one time share their fate.
     * @param from the least distance from an element's time to a partner's
     * @param to the greatest
     */
    record Side(
            boolean isLeft,
            Timeline<Object> elements,
            @Nullable Timeline<Boolean> unmatched,
            long from,
            long to) {
        /** The first watermark at which every partner that is yet to come would be late. */
        long expiryOf(long time) {
            return time + to + 1;
        }
    }

    public IntervalJoinStep {
        if (fromMillis > toMillis) {
            throw new PipelineException("Its interval is empty: it begins at " + Duration.ofMillis(fromMillis)
                    + " and ends at " + Duration.ofMillis(toMillis) + ". Give the lower bound first.");
        }
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        Attempt attempt = new Attempt(context);
        Tables tables = UndoableTables.of(context, attempt);
        Side left = new Side(
                true,
                spec.declareLeft(tables),
                spec.keepsLeft() ? unmatched(tables, "left") : null,
                fromMillis,
                toMillis);
        Side right = new Side(
                false,
                spec.declareRight(tables),
                spec.keepsRight() ? unmatched(tables, "right") : null,
                -toMillis,
                -fromMillis);
        spec.expectSearches(tables);
        EventHandler join = context.copyOf(
                EventHandler.class,
                IntervalJoin.TEMPLATE,
                spec.name(),
                left,
                right,
                tables,
                context.call(),
                attempt,
                spec.pairs(context, attempt));
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, join, attempt, null);
    }

    private Timeline<Boolean> unmatched(Tables tables, String side) {
        return tables.timeline(spec.name() + "_" + side + "_unmatched", Timeline.Layout.TIMES, DataType.BOOLEAN);
    }
}
