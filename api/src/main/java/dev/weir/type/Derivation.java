package dev.weir.type;

import dev.weir.error.PipelineException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Derives a {@link DataType} from a Java type. An instance follows one derivation, to name the field at fault. */
final class Derivation {
    /** The types derived so far for each class, by their arguments. */
    private static final ClassValue<Map<List<DataType<?>>, DataType<?>>> DERIVED = new ClassValue<>() {
        @Override
        protected Map<List<DataType<?>>, DataType<?>> computeValue(Class<?> javaClass) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Type root;
    private final List<String> path = new ArrayList<>();
    private final Set<Class<?>> enclosing = new HashSet<>();

    private Derivation(Type root) {
        this.root = root;
    }

    static DataType<?> of(Type type) {
        return new Derivation(type).derive(type, Nullability.REQUIRED, Map.of());
    }

    static DataType<?> generic(Class<?> raw, List<DataType<?>> arguments) {
        return new Derivation(raw).cached(raw, arguments);
    }

    private DataType<?> derive(Type type, Nullability nullability, Map<Type, DataType<?>> variables) {
        DataType<?> derived;
        if (type instanceof Class<?> raw) {
            derived = cached(raw, List.of());
        } else if (type instanceof ParameterizedType parameterized) {
            derived = parameterized(parameterized, nullability, variables);
        } else if (type instanceof WildcardType wildcard) {
            derived = derive(wildcard.getUpperBounds()[0], nullability, variables);
        } else {
            derived = variables.get(type);
        }
        if (derived == null) {
            throw refusal(type.getTypeName() + " does not say which class it holds", "Name a concrete type");
        }
        return allowingNull(derived, type, nullability);
    }

    private static DataType<?> allowingNull(DataType<?> derived, Type declared, Nullability nullability) {
        boolean primitive = declared instanceof Class<?> raw && raw.isPrimitive();
        return nullability.allowsNull() && !primitive ? DataType.nullable(derived) : derived;
    }

    private DataType<?> parameterized(
            ParameterizedType type, Nullability nullability, Map<Type, DataType<?>> variables) {
        Class<?> raw = (Class<?>) type.getRawType();
        List<DataType<?>> arguments = new ArrayList<>();
        if (!raw.isAnnotationPresent(Encoded.class)) {
            for (Type argument : type.getActualTypeArguments()) {
                arguments.add(derive(argument, nullability.argument(arguments.size()), variables));
            }
        }
        return cached(raw, List.copyOf(arguments));
    }

    private DataType<?> cached(Class<?> raw, List<DataType<?>> arguments) {
        // The JDK's classes outlive the user's, so they must not hold on to them.
        if (raw.getClassLoader() == null && !raw.isEnum()) {
            return builtIn(raw, arguments);
        }
        // Equal custom types may have differently configured codecs, which must not stand in for each other.
        if (arguments.stream().anyMatch(SchemaWriter::namesCustomType)) {
            return declared(raw, arguments);
        }
        Map<List<DataType<?>>, DataType<?>> known = DERIVED.get(raw);
        DataType<?> type = known.get(arguments);
        if (type == null) {
            type = declared(raw, arguments);
            known.put(arguments, type);
        }
        return type;
    }

    private DataType<?> builtIn(Class<?> raw, List<DataType<?>> arguments) {
        DataType<?> scalar = ScalarType.find(raw);
        if (scalar == null && raw != List.class && raw != Set.class && raw != Map.class && raw != Optional.class) {
            throw unsupported(raw);
        }
        requireArguments(raw, arguments);
        if (scalar != null) {
            return scalar;
        } else if (raw == Map.class) {
            return DataType.mapOf(arguments.get(0), arguments.get(1));
        } else if (raw == Optional.class) {
            return DataType.optionalOf(arguments.get(0));
        }
        return raw == List.class ? DataType.listOf(arguments.get(0)) : DataType.setOf(arguments.get(0));
    }

    private DataType<?> declared(Class<?> raw, List<DataType<?>> arguments) {
        Encoded encoded = raw.getAnnotation(Encoded.class);
        if (encoded != null) {
            return custom(encoded, raw);
        }
        requireArguments(raw, arguments);
        if (raw.isEnum()) {
            return EnumType.ofClass(raw);
        }
        if (!enclosing.add(raw)) {
            throw refusal(
                    raw.getSimpleName() + " contains itself",
                    "Refer to the inner value by an id, or give the field a codec with @Encoded");
        }
        Map<Type, DataType<?>> variables = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            variables.put(raw.getTypeParameters()[i], arguments.get(i));
        }
        boolean isUnion = raw.isSealed() && Modifier.isAbstract(raw.getModifiers());
        DataType<?> type = isUnion ? union(raw, variables) : record(raw, arguments, variables);
        enclosing.remove(raw);
        return type;
    }

    private void requireArguments(Class<?> raw, List<DataType<?>> arguments) {
        int needed = raw.getTypeParameters().length;
        if (arguments.size() != needed) {
            throw refusal(
                    raw.getSimpleName() + " takes " + needed + " type argument(s), but has " + arguments.size(),
                    "Declare them, or pass them to DataType.generic");
        }
    }

    private DataType<?> record(Class<?> raw, List<DataType<?>> arguments, Map<Type, DataType<?>> variables) {
        RecordShape shape;
        try {
            shape = RecordShape.of(raw);
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw refusal(
                    "the members of " + raw.getName() + " are out of reach (" + e + ")", "Open its package to Weir");
        }
        if (shape == null) {
            throw unsupported(raw);
        }
        List<Field> fields = new ArrayList<>();
        for (RecordShape.Component component : shape.components()) {
            String name = component.field().getName();
            path.add(name);
            fields.add(new ClassRecordType.ClassField(name, fieldType(component, variables), component.accessor()));
            path.remove(path.size() - 1);
        }
        return new ClassRecordType<>(raw, arguments, fields, shape.constructor());
    }

    private DataType<?> fieldType(RecordShape.Component component, Map<Type, DataType<?>> variables) {
        java.lang.reflect.Field field = component.field();
        if (!Modifier.isFinal(field.getModifiers())) {
            throw refusal("it could change after it is stored", "Declare it with val, not var");
        }
        Encoded encoded = field.getAnnotation(Encoded.class);
        return encoded == null
                ? derive(field.getGenericType(), component.nullability(), variables)
                : allowingNull(custom(encoded, field.getType()), field.getType(), component.nullability());
    }

    private DataType<?> union(Class<?> raw, Map<Type, DataType<?>> variables) {
        // A set, since a record may be reached through two nested interfaces.
        Set<RecordType<?>> variants = new LinkedHashSet<>();
        for (Class<?> permitted : raw.getPermittedSubclasses()) {
            path.add(permitted.getSimpleName());
            DataType<?> variant = cached(permitted, inheritedArguments(permitted, raw, variables));
            if (variant instanceof UnionType<?> nested) {
                variants.addAll(nested.variants());
            } else if (variant instanceof RecordType<?> record) {
                variants.add(record);
            } else {
                throw refusal("a variant of a sealed interface must be a record", "Wrap it in one");
            }
            path.remove(path.size() - 1);
        }
        return new UnionType<>(raw, variants);
    }

    /** The arguments of {@code Ok<T> implements Result<T>}, given those of {@code Result}. */
    private List<DataType<?>> inheritedArguments(Class<?> variant, Class<?> union, Map<Type, DataType<?>> variables) {
        Map<Type, DataType<?>> inherited = new HashMap<>();
        Type[] supertypes =
                union.isInterface() ? variant.getGenericInterfaces() : new Type[] {variant.getGenericSuperclass()};
        for (Type supertype : supertypes) {
            if (supertype instanceof ParameterizedType parent && parent.getRawType() == union) {
                Type[] passed = parent.getActualTypeArguments();
                for (int i = 0; i < passed.length; i++) {
                    inherited.put(passed[i], variables.get(union.getTypeParameters()[i]));
                }
            }
        }
        List<DataType<?>> arguments = new ArrayList<>();
        for (Type parameter : variant.getTypeParameters()) {
            arguments.add(derive(parameter, Nullability.REQUIRED, inherited));
        }
        return List.copyOf(arguments);
    }

    @SuppressWarnings("unchecked")
    private <T> DataType<T> custom(Encoded encoded, Class<T> javaClass) {
        try {
            Constructor<? extends CustomCodec<?>> constructor = encoded.codec().getDeclaredConstructor();
            constructor.setAccessible(true);
            return new CustomType<>(encoded.name(), javaClass, (CustomCodec<T>) constructor.newInstance());
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw refusal(
                    "the codec " + encoded.codec().getName() + " could not be made (" + e + ")",
                    "Make it a static class with a constructor that takes no parameters");
        }
    }

    private PipelineException unsupported(Class<?> raw) {
        return refusal(raw.getTypeName() + " is not a supported type", remedy(raw));
    }

    private static String remedy(Class<?> raw) {
        if (raw == Row.class) {
            return "Describe its fields with RowType.builder(), and pass that type to .as(type)";
        } else if (raw.isArray()) {
            return "Use a List; the only supported array is byte[]";
        } else if (Iterable.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw)) {
            return "Declare it as List, Set or Map, or give it a codec with @Encoded or DataType.custom";
        }
        return "Use a record, an enum or a sealed interface of records, or give it a codec with @Encoded or DataType.custom";
    }

    private PipelineException refusal(String reason, String remedy) {
        String name = root instanceof Class<?> raw ? raw.getSimpleName() : root.getTypeName();
        String place = path.isEmpty() ? name : "the field " + name + "." + String.join(".", path);
        return new PipelineException("Weir cannot store " + place + ": " + reason + ". " + remedy + ".");
    }
}
