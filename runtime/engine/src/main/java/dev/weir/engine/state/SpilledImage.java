package dev.weir.engine.state;

import dev.weir.store.Block;
import dev.weir.store.spill.SpillStore;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;

/** All rows of a shard at one instant, as blocks that are read from the disk one by one. It can be gone through once. */
final class SpilledImage implements Iterator<Block> {
    private final SpillStore.Scan records;
    private final List<BlockWriter> writers;
    private final Queue<Block> ready = new ArrayDeque<>();
    private boolean ended;

    SpilledImage(SpillStore.Scan records, List<SpilledTable> tables) {
        this.records = records;
        this.writers = tables.stream()
                .map(table -> new BlockWriter(table.state.table(), Block.Op.PUT, ready::add))
                .toList();
    }

    @Override
    public boolean hasNext() {
        while (ready.isEmpty() && !ended) {
            if (records.next()) {
                copy(new KeyRecord(records.value()));
            } else {
                ended = true;
                records.close();
                writers.forEach(BlockWriter::flush);
            }
        }
        return !ready.isEmpty();
    }

    @Override
    public Block next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.remove();
    }

    private void copy(KeyRecord record) {
        while (record.nextPart()) {
            if (record.rows > 0) {
                BlockWriter writer = writers.get(record.table);
                for (int row = 0; row < record.rows; row++) {
                    writer.keys.writeBytes(record.key);
                }
                writer.subKeys.writeBytes(record.subKeys);
                writer.values.writeBytes(record.values);
                writer.endRows(record.rows);
            }
        }
    }
}
