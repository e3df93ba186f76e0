package dev.weir.core.join;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.core.steps.Attempt;
import dev.weir.core.window.WindowRules;
import dev.weir.error.PipelineException;
import dev.weir.spi.EventHandler;
import dev.weir.type.DataType;
import dev.weir.window.Windows;
import org.jspecify.annotations.Nullable;

/** Pairs the left and right elements that share a window, when it closes. */
public record WindowJoinStep(JoinSpec spec, WindowRules rules) implements KeyedStep {
    /**
     * One input's elements, each stored once however many windows it is in.
     *
     * @param missed where windows overlap, the watermark of each element that came after some of its windows had closed
     */
    record Side(Timeline<Object> elements, @Nullable Timeline<Long> missed) {}

    public static WindowJoinStep of(JoinSpec spec, Windows windows) {
        if (!windows.lateness().isZero() || windows.earlyPeriod().isPresent()) {
            throw new PipelineException("A join gives each window's pairs once, so its windows take no allowed"
                    + " lateness or early results. To wait longer, raise the delay of withTimestamps.");
        }
        WindowRules rules = WindowRules.of(windows);
        rules.checkUnsharedOverlap("join with between");
        return new WindowJoinStep(spec, rules);
    }

    @Override
    public boolean defersResults() {
        return true;
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        Tables tables = context.tables();
        rules.pin(spec.name(), tables, false);
        // An event can fail only in being stored, and a timer's results fail one by one, so no state is ever undone.
        Attempt attempt = new Attempt(context);
        Side left = new Side(spec.declareLeft(tables), missed(tables, "left"));
        Side right = new Side(spec.declareRight(tables), missed(tables, "right"));
        JoinWindows windows = rules.cut() instanceof WindowRules.Gaps gaps
                ? new JoinWindows.Sessions(gaps.gap(), left.elements(), right.elements())
                : new JoinWindows.Fixed(rules.newGrid());
        EventHandler join = context.copyOf(
                EventHandler.class,
                WindowJoin.TEMPLATE,
                spec,
                left,
                right,
                windows,
                context,
                spec.pairs(context, attempt));
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, join, attempt, null);
    }

    private @Nullable Timeline<Long> missed(Tables tables, String side) {
        return rules.overlaps()
                ? tables.timeline(spec.name() + "_" + side + "_missed", Timeline.Layout.MOMENTS, DataType.LONG)
                : null;
    }
}
