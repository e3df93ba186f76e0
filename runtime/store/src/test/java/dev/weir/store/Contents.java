package dev.weir.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The naive model of a log: its tables, and every block in order. */
record Contents(List<Table> tables, List<Entry> blocks) {
    static final Contents EMPTY = new Contents(List.of(), List.of());

    /** A block that compares by value. */
    record Entry(String table, Block.Op op, int rows, int columnsHash) {
        static Entry of(Block block) {
            int hash = Arrays.deepHashCode(new byte[][] {block.keys(), block.subKeys(), block.values()});
            return new Entry(block.table(), block.op(), block.rows(), hash);
        }
    }

    static Contents of(CommitLog log) {
        List<Entry> blocks = new ArrayList<>();
        log.replay(table -> true, block -> blocks.add(Entry.of(block)));
        return new Contents(log.tables(), blocks);
    }

    static Contents reopened(Disk disk, Path folder) {
        try (CommitLog log = CommitLog.open(disk, folder)) {
            return of(log);
        }
    }

    Contents appended(List<Block> more) {
        return new Contents(
                tables,
                Stream.concat(blocks.stream(), more.stream().map(Entry::of)).toList());
    }

    Contents compacted(List<Table> newTables, List<Block> image, Set<String> carried) {
        List<Entry> kept =
                blocks.stream().filter(block -> carried.contains(block.table())).toList();
        return new Contents(newTables, kept).appended(image);
    }
}
