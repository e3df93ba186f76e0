package dev.weir.flow.function;

import dev.weir.flow.computation.OutputCollector;
import dev.weir.flow.computation.ProcessFunction;
import dev.weir.flow.context.RuntimeContext;
import dev.weir.flow.row.ExtendedMessage;
import dev.weir.flow.row.Timer;
import dev.weir.flow.row.Visit;
import java.util.List;

/**
 * Is called for lists whose keys are mixed, and never for an empty one. Where failing calls are set aside, a list that
 * it throws on comes again in parts, until the failing ones stand alone.
 */
@FunctionalInterface
public interface BatchFunction extends ProcessFunction {
    void onMessages(List<ExtendedMessage> messages, OutputCollector output, RuntimeContext ctx);

    default void onTimers(List<Timer> timers, OutputCollector output, RuntimeContext ctx) {}

    default void onVisits(List<Visit> visits, OutputCollector output, RuntimeContext ctx) {}
}
