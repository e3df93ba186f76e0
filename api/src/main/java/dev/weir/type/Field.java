package dev.weir.type;

import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** One field of a {@link RecordType}. */
public sealed interface Field permits ClassRecordType.ClassField, RowType.RowField {
    String name();

    DataType<?> type();

    /** Takes the record's class and returns the field's declared class, which may be primitive. */
    MethodHandle accessor();

    /** The value of this field in a record, boxed. */
    @Nullable
    Object get(Object record);
}
