package dev.weir.core.keyed;

import dev.weir.connector.ExternalStore;
import dev.weir.core.operator.KeyedContext;
import dev.weir.core.operator.KeyedOperator;
import dev.weir.core.operator.KeyedStep;
import dev.weir.function.FunctionFactory;
import dev.weir.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a user's {@link dev.weir.function.KeyedFunction}. */
public final class FunctionStep implements KeyedStep {
    private final String name;
    private final @Nullable DataType<?> keyType;
    private final FunctionFactory<?> factory;

    public FunctionStep(String name, FunctionFactory<?> factory) {
        this(name, null, factory);
    }

    /** @param keyType lets the function declare external tables */
    public FunctionStep(String name, @Nullable DataType<?> keyType, FunctionFactory<?> factory) {
        this.keyType = keyType;
        this.name = name;
        this.factory = factory;
    }

    @Override
    public KeyedOperator instantiate(KeyedContext context) {
        return new UserScope(name, keyType, context).operatorOf(factory);
    }

    /** The class of the functions that the factory makes, whose signature names their types. */
    public Class<?> functionClass() {
        return new UserScope(name, keyType, new Declarations())
                .functionOf(factory)
                .getClass();
    }

    /** The states that the function keeps in external tables. */
    public List<ExternalStore.Binding> externalStates() {
        UserScope scope = new UserScope(name, keyType, new Declarations());
        scope.functionOf(factory);
        return scope.externals.states();
    }
}
