package dev.weir.core.plan;

import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table that a keyed step declares: from its key, and perhaps a sub-key, to a value.
 *
 * @param valueColumn the name of the value's column, unless it is a record, whose fields are the columns
 */
public record StateSpec(
        String table, Kind kind, @Nullable DataType<?> subKeyType, DataType<?> valueType, String valueColumn)
        implements Serializable {
    public static final String DEFAULT_COLUMN = "value";

    public StateSpec(String table, Kind kind, @Nullable DataType<?> subKeyType, DataType<?> valueType) {
        this(table, kind, subKeyType, valueType, DEFAULT_COLUMN);
    }

    private static final String UPKEEP_PREFIX = "weir_upkeep_";
    private static final List<String> EXPIRY_PREFIXES = List.of(
            UPKEEP_PREFIX + "event_expiry_",
            UPKEEP_PREFIX + "event_written_",
            UPKEEP_PREFIX + "order_event_written_",
            UPKEEP_PREFIX + "processing_expiry_",
            UPKEEP_PREFIX + "processing_written_",
            UPKEEP_PREFIX + "order_processing_written_");

    /**
     * Names a table that only serves a user's table or step, as its write times do. A runner lets such a table go once
     * the pipeline no longer declares it.
     */
    public static String upkeep(String purpose, String owner) {
        return UPKEEP_PREFIX + purpose + "_" + (isUpkeep(owner) ? owner.substring(UPKEEP_PREFIX.length()) : owner);
    }

    public static boolean isUpkeep(String table) {
        return table.startsWith(UPKEEP_PREFIX);
    }

    /** The table whose write times or expiry timer this one holds, if any. */
    public static Optional<String> expiring(String table) {
        return EXPIRY_PREFIXES.stream()
                .filter(table::startsWith)
                .findFirst()
                .map(prefix -> table.substring(prefix.length()));
    }

    public StateSpec withValueColumn(String name) {
        return new StateSpec(table, kind, subKeyType, valueType, name);
    }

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
