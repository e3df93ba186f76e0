package dev.weir.core.infer;

import dev.weir.error.PipelineException;
import dev.weir.type.DataType;
import dev.weir.type.Encoded;
import java.io.Serializable;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** A class and its type arguments, with type variables replaced. What is not known is Object. */
record JavaType(Class<?> raw, List<JavaType> arguments) {
    static final JavaType UNKNOWN = new JavaType(Object.class, List.of());

    static JavaType of(Type type) {
        return of(type, Map.of());
    }

    static JavaType of(Type type, Map<Type, JavaType> variables) {
        if (type instanceof Class<?> raw) {
            return new JavaType(raw, Collections.nCopies(raw.getTypeParameters().length, UNKNOWN));
        } else if (type instanceof ParameterizedType parameterized) {
            List<JavaType> arguments = new ArrayList<>();
            for (Type argument : parameterized.getActualTypeArguments()) {
                arguments.add(of(argument, variables));
            }
            return new JavaType((Class<?>) parameterized.getRawType(), arguments);
        } else if (type instanceof WildcardType wildcard) {
            return of(wildcard.getUpperBounds()[0], variables);
        }
        return variables.getOrDefault(type, UNKNOWN);
    }

    /** What each type parameter of the class stands for. */
    Map<Type, JavaType> variables() {
        Map<Type, JavaType> variables = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            variables.put(raw.getTypeParameters()[i], arguments.get(i));
        }
        return variables;
    }

    /** This type seen as one of its supertypes, whose arguments are unknown if it is not one. */
    JavaType as(Class<?> base) {
        if (raw == base) {
            return this;
        }
        List<Type> supertypes = new ArrayList<>(List.of(raw.getGenericInterfaces()));
        if (raw.getGenericSuperclass() != null) {
            supertypes.add(raw.getGenericSuperclass());
        }
        for (Type supertype : supertypes) {
            JavaType parent = of(supertype, variables());
            if (base.isAssignableFrom(parent.raw)) {
                return parent.as(base);
            }
        }
        return of(base);
    }

    /** The type of the elements of an Iterable, a Stream, an Iterator, an Optional, a future or an array. */
    JavaType element() {
        if (raw.isArray()) {
            return of(raw.getComponentType());
        }
        for (Class<?> container :
                List.of(Iterable.class, Iterator.class, Optional.class, Stream.class, CompletionStage.class)) {
            if (container.isAssignableFrom(raw)) {
                return as(container).arguments.get(0);
            }
        }
        return UNKNOWN;
    }

    InferredType infer() {
        if (isVague()) {
            return InferredType.unknown();
        }
        try {
            return InferredType.of(dataType());
        } catch (PipelineException refusal) {
            return InferredType.unsupported(refusal);
        }
    }

    /** Whether this is a mere bound, as javac writes for a type variable or for a choice among classes. */
    private boolean isVague() {
        if (raw == Object.class || raw == Record.class || raw == Serializable.class || raw == void.class) {
            return true;
        }
        for (JavaType argument : relevantArguments()) {
            if (argument.isVague()) {
                return true;
            }
        }
        return false;
    }

    private List<JavaType> relevantArguments() {
        return arguments.isEmpty() || raw.isAnnotationPresent(Encoded.class) ? List.of() : arguments;
    }

    private DataType<?> dataType() {
        List<DataType<?>> types = new ArrayList<>();
        for (JavaType argument : relevantArguments()) {
            types.add(argument.dataType());
        }
        return DataType.generic(raw, types.toArray(new DataType<?>[0]));
    }
}
