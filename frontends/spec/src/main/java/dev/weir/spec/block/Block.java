package dev.weir.spec.block;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Boxes;
import dev.weir.core.run.Handles;
import dev.weir.error.WeirException;
import dev.weir.function.Expander;
import dev.weir.spi.NamedStep;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The code of one {@code run} block is the body of a subclass of a subclass of this. The class in between is generated
 * for that block alone, with its accessors and its call, so that no call site on the way is shared with another step.
 */
public abstract class Block implements NamedStep, Serializable {
    /** Makes the instances of one block. */
    public record Recipe(Class<? extends Block> type, String stepName, Map<String, String> parameters)
            implements Serializable {
        public Block create() {
            try {
                return type.getConstructor(Recipe.class).newInstance(this);
            } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
                throw new WeirException(
                        "The block's fields cannot be initialized: " + thrown.getCause(), thrown.getCause());
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(type + " is not as it was generated.", e);
            }
        }
    }

    private static final MethodHandle NEW_LONG =
            new Handles(MethodHandles.lookup()).of(Boxes.class, "ofLong", long.class);

    private final Recipe recipe;
    private transient @Nullable Scope scope;

    protected Block(Recipe recipe) {
        this.recipe = recipe;
    }

    /** The methods that a block's code offers: those that are not private. There should be one. */
    public static List<Method> operatorsOf(Class<?> block) {
        return Arrays.stream(block.getDeclaredMethods())
                .filter(method -> !Modifier.isPrivate(method.getModifiers()) && !method.isSynthetic())
                .toList();
    }

    /** A block's one operator, taking the block and an event. If it is void, the handle returns the event. */
    protected static MethodHandle operatorOf(Class<?> block, MethodHandles.Lookup lookup) {
        Method method = operatorsOf(block).get(0);
        MethodHandle handle;
        try {
            handle = lookup.unreflect(method);
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
        if (Modifier.isStatic(method.getModifiers())) {
            handle = MethodHandles.dropArguments(handle, 0, Object.class);
        }
        if (method.getParameterCount() == 0) {
            handle = MethodHandles.dropArguments(handle, 1, Object.class);
        }
        if (method.getReturnType() == long.class) {
            handle = MethodHandles.filterReturnValue(handle, NEW_LONG);
        }
        MethodType erased = MethodType.genericMethodType(2);
        if (method.getReturnType() != void.class) {
            return handle.asType(erased);
        }
        MethodHandle event = MethodHandles.dropArguments(MethodHandles.identity(Object.class), 0, Object.class);
        return MethodHandles.foldArguments(event, handle.asType(erased.changeReturnType(void.class)));
    }

    @Override
    public final String stepName() {
        return recipe.stepName();
    }

    /** The value of a key under the spec's {@code parameters}. */
    protected final String parameter(String name) {
        String value = recipe.parameters().get(name);
        if (value == null) {
            throw new WeirException("The code reads the parameter '" + name
                    + "'. Add it under the spec's 'parameters', as " + name + ": \"${" + name + "}\".");
        }
        return value;
    }

    protected final Scope stateScope() {
        return requireNonNull(scope, "State can be used only while the operator is being called.");
    }

    /** Makes this one worker's instance. */
    @SuppressWarnings("unchecked")
    final Expander<Object, Object> within(Scope scope) {
        this.scope = scope;
        return (Expander<Object, Object>) this;
    }
}
