package dev.weir.core.plan;

import dev.weir.type.DataType;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A table that a keyed step declares: from its key, and perhaps a sub-key, to a value. */
public record StateSpec(String table, Kind kind, @Nullable DataType<?> subKeyType, DataType<?> valueType)
        implements Serializable {

    public enum Kind {
        VALUE,
        MAP,
        LIST,
        TIMELINE,
        EVENT_TIMER,
        PROCESSING_TIMER,

        /** A map that all keys share. */
        BROADCAST
    }
}
