package dev.weir.type;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named fields in a fixed order: a Java record, a Kotlin data class or a {@link Row}. */
public abstract sealed class RecordType<T> extends AbstractType<T> implements DataType<T>
        permits ClassRecordType, RowType {
    // Fields hold method handles, so each subclass is serialized as a recipe for itself.
    private final transient String name;
    private final transient List<Field> fields;
    private final transient Map<String, Integer> indexes;

    RecordType(Class<?> javaClass, String name, List<Field> fields) {
        super(javaClass);
        this.name = name;
        this.fields = List.copyOf(fields);
        List<String> names = new ArrayList<>();
        for (Field field : fields) {
            names.add(field.name());
        }
        this.indexes = Names.index(names, "fields");
    }

    /** The class's simple name or {@link VariantName}. A schema holds it only for the variant of a union. */
    public final String name() {
        return name;
    }

    public final List<Field> fields() {
        return fields;
    }

    /** The position of the field with this name, or -1. */
    public final int indexOf(String fieldName) {
        return indexes.getOrDefault(fieldName, -1);
    }

    /** Makes a record. Each parameter has the type that its field's {@link Field#accessor()} returns. */
    public abstract MethodHandle constructor();

    /** Makes a record from a value for each field. The array is not kept. */
    public abstract T create(@Nullable Object[] values);

    @Override
    public final <R> R accept(Visitor<R> visitor) {
        return visitor.visitRecord(this);
    }
}
