package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.keyed.Declarations;
import java.io.IOError;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.runtime.state.heap.AbstractHeapState;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/** The key at which the tables of one subtask point. */
public final class Cursor {
    /** A call into Flink's state. */
    @FunctionalInterface
    interface Access<T> {
        T run() throws Exception;
    }

    private static final int ROWS_AHEAD = 128;
    private static final int[] NO_SLOTS = {};

    /** Changes with the key, and so tells a table that what it has at hand is another's. */
    long visit;

    /** The selected key's among the {@link #recent} ones. */
    int slot = RecentKeys.NO_SLOT;

    private final Keys keys;
    private final List<Runnable> writeBacks = new ArrayList<>();
    private final List<HeapState> heapStates = new ArrayList<>();
    private final List<DiskPages> diskPages = new ArrayList<>();
    private final AbstractKeyedStateBackend<Object> backend;
    private final int groupCount;

    /** Whether some state is reached through the backend, which must then know the key. */
    private boolean tellsBackend;

    private Object[] rowKeys = {};
    private @Nullable RecentKeys recent;
    private int lastReadAhead;

    // The slots of the rows that were last read ahead, which hold for one generation of the recent keys.
    private int[] slotsAhead = NO_SLOTS;
    private int firstRowAhead;
    private int generationAhead;

    @SuppressWarnings("unused") // Keeps the JIT from leaving out what is read ahead.
    private long touched;

    private @Nullable Object wrapped;
    private @Nullable Spelling spelling;

    public Cursor(KeyedStateBackend<Object> backend, Keys keys) {
        this.backend = (AbstractKeyedStateBackend<Object>) backend;
        this.keys = keys;
        this.groupCount = this.backend.getNumberOfKeyGroups();
    }

    void keep(@Nullable Spelling newSpelling) {
        spelling = newSpelling;
    }

    public void select(Object key) {
        selectWrapped(keys.wrap(key));
    }

    void selectWrapped(Object key) {
        leave();
        arriveAt(key, recent == null ? RecentKeys.NO_SLOT : recent.enter(key));
    }

    private void arriveAt(Object key, int itsSlot) {
        wrapped = key;
        slot = itsSlot;
        if (recent != null) {
            recent.noteUse();
        }
        if (tellsBackend) {
            tellBackend(key);
        }
    }

    void tellBackend(Object key) {
        backend.setCurrentKeyAndKeyGroup(key, groupOfWrapped(key));
    }

    /** Takes the keys of a batch, for {@link #selectRow}. From now on, a snapshot needs a {@link #flush}. */
    public void beginRows(Object[] batchKeys) {
        rowKeys = keys.wrapAll(batchKeys);
        slotsAhead = NO_SLOTS;
        if (recent == null && !heapStates.isEmpty()) {
            recent = new RecentKeys(heapStates);
        }
    }

    /** This is quickest for rows that are taken in order. */
    public void selectRow(int row) {
        if (row % ROWS_AHEAD == 0 && readsAhead()) {
            slotsAhead = readAhead(rowKeys, row, Math.min(row + ROWS_AHEAD, rowKeys.length));
            firstRowAhead = row;
            generationAhead = recent().generation;
        }
        int index = row - firstRowAhead;
        if (index >= 0 && index < slotsAhead.length && generationAhead == recent().generation) {
            leave();
            arriveAt(rowKeys[row], slotsAhead[index]);
        } else {
            selectWrapped(rowKeys[row]);
        }
    }

    RecentKeys recent() {
        return requireNonNull(recent);
    }

    boolean readsAhead() {
        return recent != null && recent.areMany();
    }

    /**
     * Enters some keys among the recent ones, and brings their state into the processor's cache.
     * In loops this short, the waits for memory overlap. It first leaves the selected key, whose pages are not whole
     * until they are written back.
     *
     * @return the keys' slots, or none if the table is not in use or has filled up meanwhile
     */
    int[] readAhead(Object[] next, int from, int to) {
        leave();
        RecentKeys table = recent();
        int generation = table.generation;
        long sum = 0;
        for (int row = from; row < to; row++) {
            sum += table.touch(next[row]);
        }
        int[] slots = new int[to - from];
        for (int row = from; row < to; row++) {
            slots[row - from] = table.enter(next[row]);
        }
        if (generation != table.generation) {
            return NO_SLOTS;
        }
        for (HeapState state : heapStates) {
            sum += state.readAhead(next, from, slots, lastReadAhead);
        }
        lastReadAhead = slots.length;
        touched = sum;
        // Once the table is in use again, no key may bypass it.
        return table.isInUse() ? slots : NO_SLOTS;
    }

    /** Makes Flink's state complete, so that it may take a snapshot or list the keys. */
    public void flush() {
        rest();
        if (recent != null) {
            recent.empty();
        }
    }

    /** Ends a run of calls. */
    void rest() {
        leave();
        diskPages.forEach(DiskPages::writeOut);
    }

    /** Ends the calls for a key. */
    private void leave() {
        if (spelling != null && wrapped != null) {
            spelling.settle(this::key);
        }
        if (!writeBacks.isEmpty()) {
            writeBacks.forEach(Runnable::run);
            writeBacks.clear();
        }
        wrapped = null;
        visit++;
    }

    /** The key groups of this subtask. */
    public KeyGroupRange groups() {
        return backend.getKeyGroupRange();
    }

    /** The selected key's. */
    public int group() {
        return groupOfWrapped(wrapped());
    }

    public boolean owns(Object key) {
        return groups().contains(Keys.groupOf(keys.hash(key), groupCount));
    }

    int groupOfWrapped(Object key) {
        return Keys.groupOf(key.hashCode(), groupCount);
    }

    public boolean isSelected() {
        return wrapped != null;
    }

    public Object key() {
        Object first = spelling == null ? null : spelling.get();
        return first == null ? keys.unwrap(wrapped()) : first;
    }

    Object wrapped() {
        if (wrapped == null) {
            throw Declarations.outsideCall();
        }
        return wrapped;
    }

    /** Refuses the use of a table while no key is selected. */
    void requireKey() {
        Object unused = wrapped();
    }

    Object unwrap(Object key) {
        return keys.unwrap(key);
    }

    void beforeLeaving(Runnable writeBack) {
        writeBacks.add(writeBack);
    }

    /** Whether the backend holds objects, which may be changed in place and are restored without their classes. */
    boolean holdsObjects() {
        return backend.getBackendTypeIdentifier().equals("hashmap");
    }

    /** Selects, in turn, each key that has rows in one of the tables. The action may change them. */
    public void forEachKey(List<String> tables, Runnable action) {
        flush();
        if (tables.isEmpty()) {
            return;
        }
        try (Stream<Object> found = backend.getKeys(tables, VoidNamespace.INSTANCE)) {
            // RocksDB shows the keys as they were. The heap's maps must not change while they are walked.
            Iterator<Object> all = holdsObjects() ? found.toList().iterator() : found.iterator();
            while (all.hasNext()) {
                selectWrapped(all.next());
                action.run();
            }
        }
        leave();
    }

    boolean hasKeysIn(String table) {
        flush();
        try (Stream<Object> found = backend.getKeys(table, VoidNamespace.INSTANCE)) {
            return found.iterator().hasNext();
        }
    }

    ValueState<Object> openValue(ValueStateDescriptor<Object> descriptor) {
        ValueState<Object> state = open(descriptor);
        HeapState direct = shortCutTo(state, HeapState::new);
        return direct != null ? direct : state;
    }

    Entries.Listed openMap(MapStateDescriptor<Object, Object> descriptor) {
        var state = open(descriptor);
        HeapState direct = shortCutTo(state, HeapState::new);
        return direct != null ? direct : new DiskMap(this, state);
    }

    Entries openPages(MapStateDescriptor<Object, Object> descriptor) {
        var state = open(descriptor);
        HeapState direct = shortCutTo(state, HeapPages::new);
        if (direct != null) {
            return direct;
        }
        diskPages.add(new DiskPages(this, state));
        return diskPages.get(diskPages.size() - 1);
    }

    /** Null in RocksDB, and if Flink is to measure each access. */
    private @Nullable HeapState shortCutTo(State state, HeapState.Maker maker) {
        if (state instanceof AbstractHeapState<?, ?, ?> onHeap) {
            heapStates.add(maker.make(this, heapStates.size(), onHeap));
            return heapStates.get(heapStates.size() - 1);
        }
        tellsBackend = true;
        return null;
    }

    private <S extends State> S open(StateDescriptor<S, ?> descriptor) {
        return access(() ->
                backend.getPartitionedState(VoidNamespace.INSTANCE, VoidNamespaceSerializer.INSTANCE, descriptor));
    }

    static <T> T access(Access<T> access) {
        try {
            return access.run();
        } catch (Exception cause) {
            throw broken(cause);
        }
    }

    static void change(ThrowingRunnable<Exception> change) {
        try {
            change.run();
        } catch (Exception cause) {
            throw broken(cause);
        }
    }

    /** An error, so that a failing disk is not taken for a bad record and set aside. */
    static IOError broken(Exception cause) {
        return new IOError(cause);
    }
}
