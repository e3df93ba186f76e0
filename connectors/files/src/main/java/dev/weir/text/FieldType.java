package dev.weir.text;

import dev.weir.type.DataType;
import dev.weir.type.NullableType;
import dev.weir.type.OptionalType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A field's type, as a cell sees it: perhaps empty, and otherwise a value.
 *
 * @param present the type of that value
 */
public record FieldType(DataType<?> declared, DataType<?> present) {
    public static FieldType of(DataType<?> type) {
        if (type instanceof OptionalType<?> optional) {
            return new FieldType(type, optional.element());
        }
        return new FieldType(type, type instanceof NullableType<?> nullable ? nullable.element() : type);
    }

    public boolean mayBeAbsent() {
        return declared instanceof OptionalType || declared instanceof NullableType;
    }

    public @Nullable Object wrap(@Nullable Object value) {
        return declared instanceof OptionalType ? Optional.ofNullable(value) : value;
    }

    public @Nullable Object unwrap(@Nullable Object value) {
        return declared instanceof OptionalType && value != null ? ((Optional<?>) value).orElse(null) : value;
    }
}
