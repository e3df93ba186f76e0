package dev.weir.flow.call;

import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One key's stored value of one state, as {@link dev.weir.flow.batch.DeclaredState} describes it. */
public interface Cell {
    @Nullable
    Object get();

    /** @param value null to delete */
    void set(@Nullable Object value);

    /** The first cell of the row, if there is one. */
    default @Nullable Object onlyColumn() {
        return get() instanceof Row row ? row.get(0) : null;
    }

    default Object onlyColumnOr(RowType type, Object fallback) {
        return Objects.requireNonNullElse(onlyColumn(), fallback);
    }

    default void setOnlyColumn(RowType type, Object value) {
        set(type.row(value));
    }
}
