package dev.weir.jdbc;

import dev.weir.type.DataType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A table and what a pipeline does with it.
 *
 * @param keyType null where the elements are whole rows
 */
record Target(DatabaseTable table, Use use, @Nullable DataType<?> keyType, DataType<?> valueType)
        implements Serializable {
    enum Use {
        STATE,
        LOOK_UP,
        APPEND,
        UPSERT,
        MIRROR
    }

    String name() {
        return table.name();
    }

    boolean writes() {
        return use != Use.LOOK_UP;
    }
}
