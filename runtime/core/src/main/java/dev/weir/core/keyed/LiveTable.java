package dev.weir.core.keyed;

import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * What stands behind a keyed state: the table of its step's name, and that step's outputs.
 *
 * @param periodsMillis the periods on which snapshots are taken
 */
public record LiveTable(String name, DataType<?> type, List<Long> periodsMillis) implements Serializable {
    /** The output that carries each key's last value. */
    public static final String AT_END = "at end";

    /** The output that carries each value that expires. */
    public static final String EXPIRED = "expired";

    /** The output that carries a {@link dev.weir.stream.Change} for each write and each deletion. */
    public static final String CHANGES = "changes";

    public LiveTable(String name, DataType<?> type) {
        this(name, type, List.of());
    }

    /** The output that carries the snapshots of one period, as a {@link RoundValue} for each key. */
    public static String every(long periodMillis) {
        return "every " + periodMillis + " ms";
    }

    public LiveTable withPeriod(long millis) {
        return new LiveTable(
                name,
                type,
                Stream.concat(periodsMillis.stream(), Stream.of(millis))
                        .distinct()
                        .toList());
    }
}
