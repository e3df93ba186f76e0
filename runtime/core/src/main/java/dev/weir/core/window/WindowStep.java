package dev.weir.core.window;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.operator.Combiner;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.PaneCombiner;
import dev.weir.error.PipelineException;
import dev.weir.spi.EventHandler;
import dev.weir.type.DataType;
import dev.weir.window.Windows;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** Keeps an accumulator per key and window. */
public final class WindowStep implements KeyedStep {
    private final String name;
    private final WindowRules rules;
    private final WindowAggregate aggregate;
    private final DataType<?> eventType;
    private final boolean followsKeyedStep;

    public WindowStep(
            String name, Windows windows, WindowAggregate aggregate, DataType<?> eventType, boolean followsKeyedStep) {
        this.name = name;
        this.rules = WindowRules.of(windows);
        this.aggregate = aggregate;
        this.eventType = eventType;
        this.followsKeyedStep = followsKeyedStep;
        if (aggregate.merger() == null) {
            if (rules.hasSessions()) {
                throw new PipelineException("An event can join two sessions, so their aggregate must be able to merge."
                        + " Pass a merger as the last argument of Aggregate.commutative.");
            }
            rules.checkUnsharedOverlap("give the aggregate a merger");
        }
    }

    @Override
    public boolean defersResults() {
        return true;
    }

    @Override
    public Optional<PaneCombiner> paneCombiner() {
        return aggregate.merging() == null || rules.hasSessions() || rules.earlyPeriod() != WindowRules.NEVER
                ? Optional.empty()
                : Optional.of(new Panes(aggregate.merging(), rules));
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        rules.pin(name, context.tables(), sharesPanes());
        if (eventsMayWait()) {
            Stragglers stragglers = new Stragglers(name, context, eventType, () -> windowsOf(context));
            return operatorOf(stragglers.windows, stragglers, context);
        }
        OpenWindows windows = windowsOf(context);
        return operatorOf(windows, windows, context);
    }

    private KeyedOperator operatorOf(OpenWindows windows, EventHandler rest, KeyedContext context) {
        EventHandler handler = rules.earlyPeriod() == WindowRules.NEVER ? windows.shortCut(context, rest) : rest;
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler, windows.attempt, null);
    }

    private OpenWindows windowsOf(KeyedContext context) {
        if (rules.hasSessions()) {
            return new SessionWindows(name, rules, aggregate, context);
        }
        return sharesPanes()
                ? new SharedPanes(name, rules, aggregate, context)
                : new SeparateWindows(name, rules, aggregate, context);
    }

    /** Otherwise an event goes straight to its open windows and leaves the others alone, so it never has to wait. */
    private boolean eventsMayWait() {
        return followsKeyedStep && (rules.hasSessions() || sharesPanes() || rules.lateness() > 0);
    }

    private boolean sharesPanes() {
        return rules.overlaps() && aggregate.merger() != null;
    }

    private record Panes(Combiner combiner, WindowRules rules) implements PaneCombiner {
        @Override
        public LongUnaryOperator newPaneEnds() {
            return rules.newGrid()::paneEnd;
        }
    }
}
