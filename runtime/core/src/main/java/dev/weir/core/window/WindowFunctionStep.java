package dev.weir.core.window;

import dev.weir.core.keyed.EachEvent;
import dev.weir.core.keyed.UserScope;
import dev.weir.core.operator.CurrentCall;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.operator.StatelessStep;
import dev.weir.error.PipelineException;
import dev.weir.function.FunctionFactory;
import dev.weir.spi.EventHandler;
import dev.weir.type.DataType;
import dev.weir.window.Windows;

/** Runs a user's {@link dev.weir.window.WindowFunction}. Its input comes through {@link #keyByWindow}; its results have the plain key. */
public final class WindowFunctionStep implements KeyedStep {
    private final String name;
    private final WindowRules rules;
    private final FunctionFactory<?> factory;

    public WindowFunctionStep(String name, Windows windows, FunctionFactory<?> factory) {
        this.name = name;
        this.rules = WindowRules.of(windows);
        this.factory = factory;
        if (rules.hasSessions()) {
            throw new PipelineException("Sessions merge, and a function's state cannot. Use aggregate with a merger,"
                    + " or sortByTime and then a StatefulFunction with a timer.");
        }
        if (rules.earlyPeriod() != WindowRules.NEVER) {
            throw new PipelineException("A WindowFunction decides for itself when to emit. Remove the early results,"
                    + " and emit from onEvent or from a timer.");
        }
        rules.checkUnsharedOverlap("use aggregate with a merger");
    }

    /** The type of this step's key, given that of the stream's. */
    public static DataType<?> keyType(DataType<?> plainKeyType) {
        return DataType.generic(WindowKey.class, plainKeyType);
    }

    public StatelessStep keyByWindow() {
        return context -> new KeyByWindow(rules.newGrid(), context);
    }

    @Override
    public boolean defersResults() {
        return true;
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        rules.pin(name, context.tables(), false);
        CurrentCall call = context.call();
        UserScope scope = new UserScope(name, context, () -> ((WindowKey<?>) call.key()).key());
        Object function = scope.functionOf(factory);
        EventHandler handler = scope.visited(new WindowFunctionCalls(name, rules, scope, context));
        return context.copyOf(KeyedOperator.class, EachEvent.TEMPLATE, handler, scope.attempt(), function);
    }
}
