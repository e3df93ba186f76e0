package dev.weir.core.live;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.StepContext;
import dev.weir.core.steps.Attempt;
import dev.weir.function.Joiner;
import dev.weir.spi.EventHandler;

/**
 * Answers requests from other steps' tables, and stores nothing.
 *
 * @param inner whether an unknown key gets no answer; if not, the joiner takes an {@code Optional}
 * @param rekeyed whether each request comes as an {@code Entry} with its requester's key
 */
public record LookUpStep(Probe probe, boolean inner, boolean rekeyed, Joiner<?, ?, ?> joiner) implements KeyedStep {
    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        EventHandler handler = context.copyOf(
                EventHandler.class, LookUp.TEMPLATE, this, probe.open(context), context.output(StepContext.MAIN));
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler, new Attempt(context), null);
    }
}
