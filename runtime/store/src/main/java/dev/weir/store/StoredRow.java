package dev.weir.store;

import dev.weir.type.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A row of a stored table, in the class-free form of {@link Schema#toDataType()}.
 *
 * @param subKey null if the table has no sub-key
 */
public record StoredRow(Object key, @Nullable Object subKey, Object value) {}
