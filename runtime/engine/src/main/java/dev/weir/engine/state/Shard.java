package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Timeline;
import dev.weir.core.run.OutOfLine;
import dev.weir.spi.ClassCopies;
import dev.weir.state.MapState;
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import dev.weir.store.Block;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All that one worker holds for one keyed step. */
public final class Shard {
    /** Keys are resolved this many at a time, so that what a first pass fetched is still cached for the second. */
    private static final int RESOLVE_ROWS = 512;

    /** With fewer slots than this, the tables stay in the cache by themselves. */
    private static final int PREFETCH_FROM_SLOTS = 1 << 15;

    private final KeySlots keys;
    private final ClassCopies copies;
    private final Cursor cursor = new Cursor();
    private final Schedule eventTimers = new Schedule(false, this::prefetchForTimers);
    private final Schedule processingTimers = new Schedule(false, this::prefetchForTimers);
    private final Schedule holds = new Schedule(true, (slots, from, to) -> {});
    private final List<Schedule> schedules = List.of(eventTimers, processingTimers, holds);
    private final Map<String, StateTable> tablesByName = new HashMap<>();
    private final Map<String, Object> handles = new HashMap<>();
    private final Map<String, PagedSlots> pagedSlots = new HashMap<>();
    private final List<StateTable> tables = new ArrayList<>();
    private final List<StateTable> tablesOfValues = new ArrayList<>();
    private final OutOfLine fetching = new OutOfLine(this::fetch);
    private int[] slots = new int[0];
    private int fetchFrom;
    private int fetchTo;
    private int capacity;

    /** Null while all state is in memory. */
    private @Nullable Spill spill;

    /** Keeps the JIT from dropping the reads that prefetch. */
    @SuppressWarnings("unused")
    private long touched;

    public Shard(KeyFormat format, ClassCopies copies) {
        this.keys = new KeySlots(format);
        this.copies = copies;
    }

    @SuppressWarnings("unchecked")
    public <T> ValueState<T> value(String name, DataType<T> type) {
        ValueTable<T> table = addValues(name, new ValueTable<>(name, keys, Cells.of(type, copies)));
        return keep(name, copies.create(ValueState.class, ValueHandle.TEMPLATE, type, cursor, table));
    }

    @SuppressWarnings("unchecked")
    public <K, V> MapState<K, V> map(String name, DataType<K> keyType, DataType<V> valueType) {
        Cells<Object> cells = (Cells<Object>) Cells.of(valueType, copies);
        MapTable table = addValues(name, new MapTable(name, keys, keyType, cells));
        MapState<K, V> resident = copies.create(MapState.class, MapHandle.TEMPLATE, valueType, cursor, table);
        return keep(
                name, copies.create(MapState.class, PagedMap.TEMPLATE, valueType, resident, pagedSlots(name), cursor));
    }

    @SuppressWarnings("unchecked")
    public <V> Timeline<V> timeline(String name, Timeline.Layout layout, DataType<V> type) {
        Cells<Object> cells = (Cells<Object>) Cells.of(type, copies);
        TimelineTable table = addValues(name, new TimelineTable(name, keys, layout, cells));
        Timeline<V> resident = copies.create(Timeline.class, TimelineHandle.TEMPLATE, type, cursor, table);
        return keep(
                name, copies.create(Timeline.class, PagedTimeline.TEMPLATE, type, resident, pagedSlots(name), cursor));
    }

    public void expect(String timeline, Timeline.Reach reach) {
        ((TimelineTable) table(timeline)).reachOfEvents = reach;
    }

    public Alarm timer(String name, TimeDomain domain, Runnable callback) {
        Timer timer = new Timer(name, callback, keys, cursor, timers(domain), holds);
        add(name, timer.table());
        timers(domain).add(timer);
        holds.add(timer);
        return timer;
    }

    private <H> H keep(String name, H handle) {
        handles.put(name, handle);
        return handle;
    }

    /** What the declaration of a table returned. */
    public Object handle(String name) {
        return requireNonNull(handles.get(name));
    }

    private <T extends StateTable> T addValues(String name, T table) {
        tablesOfValues.add(table);
        add(name, table);
        return table;
    }

    private void add(String name, StateTable table) {
        tablesByName.put(name, table);
        tables.add(table);
        pagedSlots.put(name, new PagedSlots());
        table.grow(capacity);
    }

    public Set<String> tableNames() {
        return tablesByName.keySet();
    }

    public Cursor cursor() {
        return cursor;
    }

    public Schedule timers(TimeDomain domain) {
        return domain == TimeDomain.EVENT_TIME ? eventTimers : processingTimers;
    }

    /** The timers' output times. */
    public Schedule holds() {
        return holds;
    }

    public Object key(int slot) {
        return keys.key(slot);
    }

    public long keyCount() {
        return keys.size() + (spill == null ? 0 : spill.keysOnDisk());
    }

    public long rowCount(String name) {
        return table(name).rows() + (spill == null ? 0 : spill.rowsOnDisk(name));
    }

    public long rowCount() {
        return tablesByName.keySet().stream().mapToLong(this::rowCount).sum();
    }

    /**
     * Returns the slot of each key, in an array that the next call reuses. Doing this for a
     * whole batch before any user code runs lets the cache misses overlap.
     */
    public int[] resolve(Keys batch) {
        if (slots.length < batch.size) {
            slots = new int[batch.codes.length];
        }
        for (int from = 0; from < batch.size; from += RESOLVE_ROWS) {
            keys.resolve(batch, from, Math.min(batch.size, from + RESOLVE_ROWS), slots);
        }
        fitTables();
        if (spill != null) {
            spill.prepare(slots, batch.size);
        }
        return slots;
    }

    /** Brings the state of some of the resolved keys into the cache, from {@code from} on, and returns where it stopped. */
    public int prefetch(int from, int count) {
        if (capacity < PREFETCH_FROM_SLOTS) {
            return count;
        }
        fetchFrom = from;
        fetchTo = Math.min(count, from + StateTable.PREFETCH_ROWS);
        fetching.run();
        return fetchTo;
    }

    private void fetch() {
        for (int index = 0; index < tables.size(); index++) {
            touched += tables.get(index).touch(slots, fetchFrom, fetchTo);
        }
    }

    private void prefetchForTimers(int[] wanted, int from, int to) {
        if (capacity >= PREFETCH_FROM_SLOTS) {
            touched += keys.touch(wanted, from, to);
            for (int index = 0; index < tables.size(); index++) {
                touched += tables.get(index).touchForTimers(wanted, from, to);
            }
        }
    }

    /** Points the cursor at one key, which is added if need be. */
    public void select(Object key) {
        cursor.select(keys.slotOf(key));
        fitTables();
        if (spill != null) {
            spill.prepare(new int[] {cursor.slot()}, 1);
        }
    }

    /** Points the cursor at a key if it has a slot, and returns whether it has. */
    public boolean selectIfKnown(Object key) {
        cursor.select(spill == null ? keys.find(key) : spill.find(key));
        return cursor.isSelected();
    }

    /** False if the selected key's rows in a table are certainly as the last commit left them. */
    public boolean mayHaveChanged(String name) {
        return !(table(name) instanceof ValueTable<?> values) || values.marks.isChanged(cursor.slot());
    }

    /** Whether changes were encoded ahead of their commit, so that {@link #mayHaveChanged} no longer knows of them. */
    public boolean hasBacklog() {
        return spill != null && spill.hasBacklog();
    }

    void fitTables() {
        if (capacity < keys.capacity()) {
            capacity = keys.capacity();
            schedules.forEach(schedule -> schedule.grow(capacity));
            tables.forEach(table -> table.grow(capacity));
        }
    }

    /** Frees the slots of keys that have come and gone since the last commit. Scans and timer queues pass over such slots. */
    public void tidy() {
        keys.freePassing(this::holds);
    }

    /** Encodes the state for a commit, then frees the slots of keys that have none left. */
    public void commit(CommitScope scope, Consumer<Block> blocks) {
        if (spill == null) {
            commitTables(scope, blocks);
        } else {
            spill.commit(scope, blocks);
        }
    }

    /** Once a shard has spilled, a commit of everything yields no blocks, and its rows come from here. */
    public Iterator<Block> spilledImage() {
        return spill == null ? Collections.emptyIterator() : spill.image();
    }

    void commitTables(CommitScope scope, Consumer<Block> blocks) {
        tables.forEach(table -> table.commit(scope, blocks));
        keys.freeEmpty(this::holds);
        schedules.forEach(Schedule::dropLeftOvers);
    }

    /** Ends a restore. */
    public void restored() {
        commit(CommitScope.NOTHING, block -> {});
        schedules.forEach(Schedule::rebuild);
    }

    boolean holds(int slot) {
        return anyHolds(tables, slot) || (spill != null && spill.hasPagedRows(slot));
    }

    /** Whether the slot has a row in any table that is not a timer's. */
    public boolean holdsValues(int slot) {
        return anyHolds(tablesOfValues, slot) || (spill != null && spill.hasPagedRows(slot));
    }

    void spillTo(Spill overflow) {
        spill = overflow;
        keys.observe(overflow);
    }

    KeySlots keys() {
        return keys;
    }

    PagedSlots pagedSlots(String name) {
        return requireNonNull(pagedSlots.get(name));
    }

    StateTable table(String name) {
        return requireNonNull(tablesByName.get(name));
    }

    private static boolean anyHolds(List<StateTable> tables, int slot) {
        for (int index = 0; index < tables.size(); index++) {
            if (tables.get(index).holds(slot)) {
                return true;
            }
        }
        return false;
    }
}
