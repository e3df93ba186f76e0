package dev.weir.engine.catalog;

import java.util.List;

/**
 * What a run would do with one table.
 *
 * @param details a sentence for each change or obstacle
 */
public record Finding(String table, Fate fate, List<String> details) {
    public enum Fate {
        KEPT,
        NEW,
        UPGRADED,
        DROPPED,
        REFUSED
    }
}
