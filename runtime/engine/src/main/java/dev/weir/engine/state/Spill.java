package dev.weir.engine.state;

import dev.weir.core.codec.ByteWriter;
import dev.weir.engine.memory.Memory;
import dev.weir.state.TimeDomain;
import dev.weir.store.Block;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a shard's tables a cache of its {@link Shelf}, from the moment that it first runs short of memory.
 *
 * <p>Only clean rows leave. So before any do, all changes are encoded, and wait in a backlog for the next commit. A key
 * that returns keeps its record, which is stale once the key changes, and is written anew only then.
 */
final class Spill implements KeySlots.Observer {
    private final Shard shard;
    private final KeySlots keys;
    private final Shelf shelf;
    private final List<SpilledTable> tables;
    private final List<SpilledTimes> times = new ArrayList<>();
    private final Memory memory;
    private final List<Block> backlog = new ArrayList<>();
    private final ByteWriter buffer = new ByteWriter(64);

    /** New slots, whose keys may have a record that has yet to be read. */
    private final IntList added = new IntList();

    private final Flags hasRecord = new Flags();
    private final Flags changed = new Flags();

    /** Slots that were used since the {@link #hand} last passed them. Being added does not count. */
    private final Flags used = new Flags();

    private int hand;
    private long keysOnDisk;

    Spill(Shard shard, Shelf shelf, List<SpilledTable> tables, Memory memory) {
        this.shard = shard;
        this.keys = shard.keys();
        this.shelf = shelf;
        this.tables = tables;
        this.memory = memory;
        extend(shard.timers(TimeDomain.EVENT_TIME), Shelf.Section.EVENT_TIMERS);
        extend(shard.timers(TimeDomain.PROCESSING_TIME), Shelf.Section.PROCESSING_TIMERS);
        extend(shard.holds(), Shelf.Section.HOLDS);
    }

    private void extend(Schedule schedule, Shelf.Section section) {
        if (schedule.hasTimers()) {
            SpilledTimes far = new SpilledTimes(schedule, shelf, section, this::loadEncoded);
            schedule.extendWith(far);
            times.add(far);
        }
    }

    long keysOnDisk() {
        return keysOnDisk;
    }

    long rowsOnDisk(String name) {
        return tables.stream()
                .filter(table -> table.state.table().equals(name))
                .mapToLong(SpilledTable::rowsOnDisk)
                .sum();
    }

    boolean hasBacklog() {
        return !backlog.isEmpty();
    }

    @Override
    public void added(int slot) {
        added.add(slot);
    }

    @Override
    public void changed(int slot) {
        changed.set(slot);
    }

    @Override
    public void freeing(int slot) {
        if (hasRecord.get(slot)) {
            shelf.put(shelf.keyAddress(nameOf(slot)), null);
            hasRecord.clear(slot);
        }
        tables.forEach(table -> table.drop(slot));
    }

    /** Notes that these slots are about to be used, and reads what the new ones have on disk. */
    void prepare(int[] slots, int count) {
        for (int row = 0; row < count; row++) {
            used.set(slots[row]);
        }
        loadAdded();
    }

    /** The slot of a key, which is read from disk if need be. An unknown key gets none, and the result is negative. */
    int find(Object key) {
        int slot = keys.find(key);
        if (slot >= 0) {
            used.set(slot);
            return slot;
        }
        byte[] name = Shelf.nameOf(key, keys.format());
        byte[] record = shelf.get(shelf.keyAddress(name));
        if (record != null) {
            slot = keys.slotOf(key);
            added.clear();
            shard.fitTables();
            read(slot, name, record);
        }
        return slot;
    }

    private void loadEncoded(List<byte[]> encodedKeys) {
        encodedKeys.forEach(encoded -> keys.slotOf(keys.decode(encoded)));
        shard.fitTables();
        loadAdded();
    }

    private void loadAdded() {
        if (added.size() == 0) {
            return;
        }
        List<byte[]> names = IntStream.range(0, added.size())
                .mapToObj(index -> nameOf(added.get(index)))
                .toList();
        List<byte @Nullable []> records =
                shelf.get(names.stream().map(shelf::keyAddress).toList());
        for (int index = 0; index < added.size(); index++) {
            byte[] record = records.get(index);
            used.clear(added.get(index));
            if (record != null) {
                read(added.get(index), names.get(index), record);
            }
        }
        added.clear();
    }

    private void read(int slot, byte[] name, byte[] bytes) {
        KeyRecord record = new KeyRecord(bytes);
        SpilledKey key = new SpilledKey(slot, name, record.key);
        while (record.nextPart()) {
            tables.get(record.table).read(key, record);
        }
        times.forEach(far -> far.returned(key));
        hasRecord.set(slot);
        changed.clear(slot);
        keysOnDisk--;
    }

    /** Whether a large collection of this slot has rows on disk. */
    boolean hasPagedRows(int slot) {
        for (SpilledTable table : tables) {
            Pages pages = table.pagesOf(slot);
            if (pages != null && pages.rows() > 0) {
                return true;
            }
        }
        return false;
    }

    /** Goes round the slots like a clock's hand, and evicts those that it finds unused since its last round. */
    void evictWhile(BooleanSupplier tooLarge) {
        encodeChanges();
        while (keys.size() > 0 && tooLarge.getAsBoolean()) {
            for (hand = (hand + 1) % keys.capacity();
                    used.get(hand) || !shard.holds(hand);
                    hand = (hand + 1) % keys.capacity()) {
                used.clear(hand);
            }
            evict(hand);
        }
    }

    private void evict(int slot) {
        SpilledKey key = keyAt(slot);
        if (isStale(slot)) {
            write(key);
        }
        times.forEach(far -> far.leaving(key));
        tables.forEach(table -> table.drop(slot));
        hasRecord.clear(slot);
        keys.remove(slot);
        keysOnDisk++;
    }

    /** Reading a page changes a collection's directory, so a record that has one is never trusted. */
    private boolean isStale(int slot) {
        return !hasRecord.get(slot)
                || changed.get(slot)
                || tables.stream().anyMatch(table -> table.pagesOf(slot) != null);
    }

    private void write(SpilledKey key) {
        KeyRecord.begin(key.encoded(), buffer);
        tables.forEach(table -> table.write(key, buffer));
        shelf.put(shelf.keyAddress(key.name()), buffer.toByteArray());
        hasRecord.set(key.slot());
        changed.clear(key.slot());
    }

    /** Leaves the disk with every row, though small ones stay in memory too. */
    private void writeAll() {
        encodeChanges();
        for (int slot = 0; slot < keys.capacity(); slot++) {
            if (shard.holds(slot) && isStale(slot)) {
                write(keyAt(slot));
            }
        }
    }

    private void encodeChanges() {
        shard.commitTables(CommitScope.CHANGES, block -> {
            backlog.add(block);
            memory.addToBacklog(block.bytes());
        });
    }

    /** Hands over the changes if they are asked for. All rows come from {@link #image} instead. */
    void commit(CommitScope scope, Consumer<Block> blocks) {
        encodeChanges();
        if (scope == CommitScope.CHANGES) {
            backlog.forEach(blocks);
        }
        memory.addToBacklog(-backlog.stream().mapToLong(Block::bytes).sum());
        backlog.clear();
    }

    Iterator<Block> image() {
        writeAll();
        return new SpilledImage(shelf.scan(shelf.keyAddress(new byte[0]), Shelf.Section.PAGES), tables);
    }

    KeyScan scan(BitSet visitedGroups, Runnable betweenKeys) {
        writeAll();
        return new SpilledScan(shard, shelf, visitedGroups, betweenKeys);
    }

    private SpilledKey keyAt(int slot) {
        buffer.truncate(0);
        keys.write(slot, buffer);
        return new SpilledKey(slot, nameOf(slot), buffer.toByteArray());
    }

    private byte[] nameOf(int slot) {
        return Shelf.nameOf(keys.key(slot), keys.format());
    }
}
