package dev.weir.type;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the variants of {@link DataType} share. */
abstract class AbstractType<T> implements Serializable {
    private final Class<T> javaClass;

    @SuppressWarnings("unchecked")
    AbstractType(Class<?> javaClass) {
        this.javaClass = (Class<T>) javaClass;
    }

    /** What tells this type from others of the same variant and Java class. */
    abstract Object identity();

    public Class<T> javaClass() {
        return javaClass;
    }

    public Schema schema() {
        return Schema.parse(SchemaWriter.write((DataType<?>) this));
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof AbstractType<?> that
                        && getClass() == that.getClass()
                        && javaClass == that.javaClass
                        && identity().equals(that.identity()));
    }

    @Override
    public final int hashCode() {
        return 31 * javaClass.getName().hashCode() + identity().hashCode();
    }

    @Override
    public final String toString() {
        return SchemaWriter.describe((DataType<?>) this);
    }
}
