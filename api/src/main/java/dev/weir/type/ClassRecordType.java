package dev.weir.type;

import dev.weir.error.RecordCode;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record whose values are instances of the user's class. */
final class ClassRecordType<T> extends RecordType<T> {
    private final transient List<DataType<?>> arguments;
    private final transient MethodHandle constructor;
    // Adapting a handle spins classes, which a job that never calls create() should not wait for.
    private transient @Nullable MethodHandle spreader;

    ClassRecordType(Class<T> javaClass, List<DataType<?>> arguments, List<Field> fields, MethodHandle constructor) {
        super(javaClass, nameOf(javaClass), fields);
        this.arguments = arguments;
        this.constructor = constructor;
    }

    private static String nameOf(Class<?> javaClass) {
        VariantName given = javaClass.getAnnotation(VariantName.class);
        return given == null ? javaClass.getSimpleName() : given.value();
    }

    @Override
    public MethodHandle constructor() {
        return constructor;
    }

    @Override
    @SuppressWarnings("unchecked")
    public T create(@Nullable Object[] values) {
        MethodHandle handle = spreader;
        if (handle == null) {
            handle = constructor.asType(constructor.type().generic()).asSpreader(Object[].class, fields().size());
            spreader = handle;
        }
        try {
            return (T) (Object) handle.invokeExact(values);
        } catch (Throwable failure) {
            throw RecordCode.unchecked(failure);
        }
    }

    @Override
    Object identity() {
        return arguments;
    }

    Object writeReplace() {
        return new Recipe(javaClass(), arguments);
    }

    private record Recipe(Class<?> javaClass, List<DataType<?>> arguments) implements Serializable {
        Object readResolve() {
            return Derivation.generic(javaClass, arguments);
        }
    }

    static final class ClassField implements Field {
        private final String name;
        private final DataType<?> type;
        private final MethodHandle accessor;
        private @Nullable MethodHandle boxing;

        ClassField(String name, DataType<?> type, MethodHandle accessor) {
            this.name = name;
            this.type = type;
            this.accessor = accessor;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public DataType<?> type() {
            return type;
        }

        @Override
        public MethodHandle accessor() {
            return accessor;
        }

        @Override
        public @Nullable Object get(Object record) {
            MethodHandle handle = boxing;
            if (handle == null) {
                handle = accessor.asType(accessor.type().generic());
                boxing = handle;
            }
            try {
                return (Object) handle.invokeExact(record);
            } catch (Throwable failure) {
                throw RecordCode.unchecked(failure);
            }
        }

        @Override
        public String toString() {
            return name + ": " + type;
        }
    }
}
