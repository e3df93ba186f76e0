package dev.weir.store;

import java.util.function.Consumer;
import java.util.function.Predicate;

/** Committed blocks, which can be read any number of times. */
public interface Replay {
    /** Streams the blocks of the chosen tables, each table's in order. The consumer may keep them. */
    void replay(Predicate<String> tables, Consumer<Block> consumer);
}
