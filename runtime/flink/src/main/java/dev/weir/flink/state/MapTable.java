package dev.weir.flink.state;

import dev.weir.state.MapState;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.jspecify.annotations.Nullable;

/** A map per key, or one for all keys. */
final class MapTable extends Table implements MapState<Object, Object> {

    private interface Opener {
        Entries.Listed open(MapStateDescriptor<Object, Object> descriptor);
    }

    private final Keys keys;
    private final Comparator<Object> order;
    private final Runnable requireKey;
    private final Entries.Listed entries;
    private final boolean changesInPlace;

    /** Each sub-key as it was first written, if that can differ; see {@link Spelling}. */
    private final @Nullable MapTable spellings;

    private MapTable(
            Column column,
            DataType<?> keyType,
            Runnable requireKey,
            boolean changesInPlace,
            Opener opener,
            boolean keepsSpellings) {
        super(column);
        Column subKeys = column.withType(keyType);
        this.requireKey = requireKey;
        this.keys = new Keys(keyType);
        this.order = keys.order();
        this.entries = opener.open(
                new MapStateDescriptor<>(column.table, Keys.serializerOf(subKeys), ValueSerializer.of(column)));
        this.changesInPlace = changesInPlace;
        this.spellings = keepsSpellings && NormalForm.matters(keyType)
                ? new MapTable(
                        subKeys.named(Spelling.STATE + "_" + column.table), keyType, requireKey, false, opener, false)
                : null;
    }

    static MapTable keyed(Cursor cursor, DataType<?> keyType, Column column) {
        return new MapTable(column, keyType, cursor::requireKey, cursor.holdsObjects(), cursor::openMap, true);
    }

    static MapTable broadcast(OperatorStateStore store, DataType<?> keyType, Column column) {
        Opener opener = descriptor -> new BroadcastMap(Cursor.access(() -> store.getBroadcastState(descriptor)));
        return new MapTable(column, keyType, () -> {}, false, opener, true);
    }

    @Override
    public @Nullable Object get(Object subKey) {
        requireKey.run();
        Object stored = entries.get(keys.wrapChecked(subKey));
        return stored == null ? null : freezer.expose(Cell.open(stored));
    }

    @Override
    public void put(Object subKey, Object value) {
        store(subKey, freezer.freeze(value));
    }

    @Override
    public void remove(Object subKey) {
        store(subKey, null);
    }

    private void store(Object subKey, @Nullable Object frozen) {
        requireKey.run();
        Object wrapped = keys.wrapChecked(subKey);
        if (frozen == null) {
            entries.remove(wrapped);
        } else if (!changesInPlace || !(frozen instanceof Long number)) {
            entries.put(wrapped, frozen);
        } else if (entries.get(wrapped) instanceof Cell cell) {
            cell.value = number;
        } else {
            entries.put(wrapped, new Cell(number));
        }

        if (spellings != null && (frozen == null || spellings.get(subKey) == null)) {
            spellings.apply(subKey, frozen == null ? null : subKey);
        }
        report(subKey, frozen);
    }

    @Override
    public int size() {
        requireKey.run();
        return entries.size();
    }

    @Override
    public boolean isEmpty() {
        requireKey.run();
        return entries.isEmpty();
    }

    @Override
    public Map<Object, Object> toMap() {
        List<Map.Entry<Object, Object>> sorted = new ArrayList<>();
        all().forEach(entry -> sorted.add(
                Map.entry(spelled(keys.unwrap(entry.getKey())), freezer.expose(Cell.open(entry.getValue())))));
        sorted.sort(Map.Entry.comparingByKey(order));
        Map<Object, Object> copy = new LinkedHashMap<>();
        sorted.forEach(entry -> copy.put(entry.getKey(), entry.getValue()));
        return Collections.unmodifiableMap(copy);
    }

    private Object spelled(Object subKey) {
        return spellings == null ? subKey : spellings.getOrDefault(subKey, subKey);
    }

    @Override
    public void clear() {
        requireKey.run();
        entries.clear();
        if (spellings != null) {
            spellings.clear();
        }
        report(null, null);
    }

    @Override
    public void forEachRow(Table.Rows rows) {
        toMap().forEach(rows::accept);
    }

    @Override
    public void apply(@Nullable Object subKey, @Nullable Object value) {
        if (subKey == null) {
            clear();
        } else {
            store(subKey, value == null ? null : freezer.freeze(value));
        }
    }

    @Override
    void revive() {
        all().forEach(entry -> entry.setValue(column.current(entry.getValue())));
        if (spellings != null) {
            spellings.revive();
        }
    }

    private Iterable<Map.Entry<Object, Object>> all() {
        requireKey.run();
        return entries.all();
    }
}
