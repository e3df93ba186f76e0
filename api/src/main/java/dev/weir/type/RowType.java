package dev.weir.type;

import dev.weir.error.WeirException;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type of a {@link Row}: a record whose fields are known only at run time.
 *
 * <pre>{@code
 * RowType type = RowType.builder().field("word", DataType.STRING).field("count", DataType.LONG).build();
 * Row row = type.row("weir", 3L);
 * }</pre>
 */
public final class RowType extends RecordType<Row> {
    /** The number of fields. Asking the list would cost each row a branch on its class. */
    final int width;

    private RowType(String name, List<Field> fields) {
        super(Row.class, name, fields);
        this.width = fields.size();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Makes a row from a value for each field. The values' types are checked when the row is stored. */
    public Row row(@Nullable Object... values) {
        return create(values);
    }

    @Override
    public Row create(@Nullable Object[] values) {
        if (values.length != width) {
            throw new WeirException("A row of " + this + " needs " + width + " values, but got " + values.length
                    + ". Give one for each field, in order.");
        }
        return new Row(this, values);
    }

    @Override
    public MethodHandle constructor() {
        List<Class<?>> parameters = new ArrayList<>();
        for (Field field : fields()) {
            parameters.add(declaredClass(field.type()));
        }
        MethodHandle create = method(RowType.class, "create", MethodType.methodType(Row.class, Object[].class))
                .bindTo(this)
                .asCollector(Object[].class, parameters.size());
        MethodHandle[] boxes = parameters.stream()
                .map(type -> type == long.class ? newLong() : null)
                .toArray(MethodHandle[]::new);
        return MethodHandles.filterArguments(create, 0, boxes).asType(MethodType.methodType(Row.class, parameters));
    }

    /** The JIT can remove a box that is made with {@code new}, but keeps one from {@code valueOf}. */
    private static MethodHandle newLong() {
        try {
            return MethodHandles.lookup()
                    .findConstructor(Long.class, MethodType.methodType(void.class, long.class))
                    .asType(MethodType.methodType(Object.class, long.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Long", e);
        }
    }

    @Override
    Object identity() {
        return List.of(name(), fields());
    }

    Object writeReplace() {
        return new Recipe(name(), fields());
    }

    private static Class<?> declaredClass(DataType<?> type) {
        return type instanceof ScalarType<?> scalar ? scalar.unboxedClass() : type.javaClass();
    }

    private static MethodHandle method(Class<?> owner, String name, MethodType type) {
        try {
            return MethodHandles.lookup().findVirtual(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** Collects the fields of a row, in order. */
    public static final class Builder {
        private final List<Field> fields = new ArrayList<>();

        private Builder() {}

        public Builder field(String name, DataType<?> type) {
            fields.add(new RowField(name, type, fields.size()));
            return this;
        }

        public RowType build() {
            return buildVariant("Row");
        }

        /** Builds a type with a name, which tells it from the other variants of a {@link UnionType}. */
        public RowType buildVariant(String name) {
            return new RowType(name, fields);
        }
    }

    private record Recipe(String name, List<Field> fields) implements Serializable {
        Object readResolve() {
            return new RowType(name, fields);
        }
    }

    record RowField(String name, DataType<?> type, int index) implements Field, Serializable {
        @Override
        public MethodHandle accessor() {
            MethodHandle get = method(Row.class, "get", MethodType.methodType(Object.class, int.class));
            return MethodHandles.insertArguments(get, 1, index)
                    .asType(MethodType.methodType(declaredClass(type), Row.class));
        }

        @Override
        public @Nullable Object get(Object record) {
            return ((Row) record).get(index);
        }

        @Override
        public String toString() {
            return name + ": " + type;
        }
    }
}
