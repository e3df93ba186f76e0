package dev.weir.store;

import dev.weir.type.Schema;
import java.util.Optional;

/** A stored state: a table from a key, and a sub-key if it has one, to a value. */
public record Table(String name, Kind kind, Schema key, Optional<Schema> subKey, Schema value) {
    /** What a table is for. It is stored by name and only describes: the log treats all kinds alike. */
    public enum Kind {
        VALUE,
        MAP,
        LIST,
        TIMELINE,
        EVENT_TIMER,
        PROCESSING_TIMER,
        BROADCAST,
        SYSTEM
    }
}
