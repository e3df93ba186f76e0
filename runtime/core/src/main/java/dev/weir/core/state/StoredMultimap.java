package dev.weir.core.state;

import dev.weir.core.codec.Freezer;
import dev.weir.core.codec.KeyEquality;
import dev.weir.core.operator.KeyOrder;
import dev.weir.core.operator.Timeline;
import dev.weir.state.Expiry;
import dev.weir.state.MultimapState;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A multimap as a timeline of its pairs, with the hash of a pair's key in place of a time. So a key's values lie
 * together in the order of adding, each is one row, and there is no index to keep up when one expires.
 */
public final class StoredMultimap<K, V> implements MultimapState<K, V> {
    /** The value of a row. By this class an upgrade knows that the row's place follows from its key. */
    public record Pair<K, V>(K key, V value) {}

    private final KeyEquality<K> equality;
    private final Freezer<K> keys;
    private final Comparator<Object> order;
    private final Timeline<Pair<K, V>> pairs;

    public StoredMultimap(
            Expiries tables, String table, DataType<K> keyType, DataType<V> valueType, @Nullable Expiry expiry) {
        this.equality = KeyEquality.of(keyType);
        this.keys = Freezer.of(keyType);
        this.order = KeyOrder.of(keyType);
        DataType<Pair<K, V>> pairType = DataType.generic(Pair.class, keyType, valueType);
        this.pairs = tables.timeline(table, Timeline.Layout.MOMENTS, pairType, expiry);
    }

    @Override
    public void put(K key, V value) {
        pairs.add(hashOf(key), new Pair<>(key, value));
    }

    @Override
    public List<V> get(K key) {
        List<V> values = new ArrayList<>();
        for (int entry = firstOf(key); entry != Timeline.NONE; entry = nextOf(key, entry)) {
            values.add(pairs.get(entry).value());
        }
        return Collections.unmodifiableList(values);
    }

    @Override
    public boolean containsKey(K key) {
        return firstOf(key) != Timeline.NONE;
    }

    @Override
    public void remove(K key) {
        for (int entry = firstOf(key); entry != Timeline.NONE; ) {
            int next = nextOf(key, entry);
            pairs.remove(entry);
            entry = next;
        }
    }

    @Override
    public int size() {
        return pairs.size();
    }

    @Override
    public Map<K, List<V>> toMap() {
        Map<K, List<V>> sorted = new TreeMap<>(order);
        for (int entry = pairs.first(); entry != Timeline.NONE; entry = pairs.next(entry)) {
            Pair<K, V> pair = pairs.get(entry);
            sorted.computeIfAbsent(pair.key(), key -> new ArrayList<>()).add(pair.value());
        }
        sorted.replaceAll((key, values) -> Collections.unmodifiableList(values));
        return Collections.unmodifiableMap(new LinkedHashMap<>(sorted));
    }

    @Override
    public void clear() {
        pairs.clear();
    }

    private long hashOf(K key) {
        return equality.hash(keys.freeze(key));
    }

    private int firstOf(K key) {
        long hash = hashOf(key);
        return seek(key, hash, pairs.ceiling(hash, 0));
    }

    private int nextOf(K key, int entry) {
        return seek(key, pairs.time(entry), pairs.next(entry));
    }

    /** Skips the pairs of other keys that have the same hash. */
    private int seek(K key, long hash, int from) {
        for (int entry = from; entry != Timeline.NONE && pairs.time(entry) == hash; entry = pairs.next(entry)) {
            if (equality.equal(key, pairs.get(entry).key())) {
                return entry;
            }
        }
        return Timeline.NONE;
    }
}
