package dev.weir.core.keyed;

import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.function.FunctionFactory;

/** Runs a user's {@link dev.weir.function.KeyedFunction}. */
public final class FunctionStep implements KeyedStep {
    private final String name;
    private final FunctionFactory<?> factory;

    public FunctionStep(String name, FunctionFactory<?> factory) {
        this.name = name;
        this.factory = factory;
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        return new UserScope(name, context).operatorOf(factory);
    }

    /** The class of the functions that the factory makes, whose signature names their types. */
    public Class<?> functionClass() {
        return new UserScope(name, new Declarations()).functionOf(factory).getClass();
    }
}
