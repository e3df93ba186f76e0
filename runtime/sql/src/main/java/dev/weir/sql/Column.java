package dev.weir.sql;

import static java.util.stream.Collectors.joining;

import dev.weir.error.WeirException;
import java.util.List;

/**
 * A column of a frame.
 *
 * @param type its SQL type, such as {@code BIGINT} or {@code STRUCT(x INTEGER, y VARCHAR[])}
 */
public record Column(String name, String type) {
    /** Finds a column by its name or, failing that, by a name that differs only in case. */
    static int indexIn(List<Column> columns, String name) {
        int similar = -1;
        for (int index = 0; index < columns.size(); index++) {
            if (columns.get(index).name.equals(name)) {
                return index;
            }
            similar = columns.get(index).name.equalsIgnoreCase(name) ? index : similar;
        }
        if (similar < 0) {
            throw new WeirException("The frame has no column '" + name + "'. Its columns: "
                    + columns.stream().map(Column::name).collect(joining(", ")) + ".");
        }
        return similar;
    }
}
