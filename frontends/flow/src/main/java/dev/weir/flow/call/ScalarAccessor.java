package dev.weir.flow.call;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Boxes;
import dev.weir.flow.batch.DeclaredState;
import dev.weir.flow.row.EntityMapper;
import dev.weir.flow.row.TableSchema;
import dev.weir.flow.state.InternalStateDescriptor;
import dev.weir.flow.state.StateAccessor;
import dev.weir.type.RowType;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The accessor of a state whose value is its row's only cell. That cannot change, so it reads and writes straight through. */
final class ScalarAccessor<T> implements StateAccessor<T> {
    private static final Map<Class<?>, TableSchema> SCHEMAS = Stream.<Class<?>>of(
                    Long.class, Double.class, Boolean.class, String.class)
            .collect(Collectors.toMap(type -> type, EntityMapper::schemaOf));

    private final InternalStateDescriptor<T> descriptor;
    private final RowType type;
    private final Cell cell;

    ScalarAccessor(InternalStateDescriptor<T> descriptor, DeclaredState state, Cell cell) {
        this.descriptor = descriptor;
        this.type = requireNonNull(state.schema()).rowType();
        this.cell = cell;
    }

    static boolean suits(InternalStateDescriptor<?> descriptor, DeclaredState state) {
        TableSchema plain = SCHEMAS.get(descriptor.getStateClass());
        return descriptor.isYson() && plain != null && plain.equals(state.schema());
    }

    @Override
    @SuppressWarnings("unchecked")
    public @Nullable T get() {
        return (T) cell.onlyColumn();
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // a null fallback is given back, but no row can hold it
    public T getOrDefault(T fallback) {
        return fallback == null ? get() : (T) cell.onlyColumnOr(type, fallback);
    }

    @Override
    public T getOrDefault() {
        T value = get();
        return value == null ? descriptor.newDefault() : value;
    }

    @Override
    public void set(T value) {
        Object renewed = Boxes.renew(LiveAccessor.present(value));
        cell.setOnlyColumn(type, renewed);
    }

    @Override
    public void clear() {
        cell.set(null);
    }

    @Override
    public Class<T> getStateClass() {
        return descriptor.getStateClass();
    }

    @Override
    public StateAccessor<T> readOnly() {
        return new ReadOnly<>(descriptor.getName(), getStateClass(), this::get, descriptor::newDefault);
    }
}
