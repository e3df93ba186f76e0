package dev.weir.jdbc;

import static java.util.Objects.requireNonNull;

import dev.weir.connector.Records;
import dev.weir.connector.TableAccess;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One worker's connection to the table of an external state or a look-up. */
final class RowAccess<K, V> implements TableAccess<K, V> {
    private final Shape shape;
    private final Session session;
    private @Nullable Mapping mapping;

    RowAccess(Target target) {
        this.shape = new Shape(target);
        this.session = new Session(target.table().store(), target.writes());
    }

    @Override
    public void open() throws IOException {
        mapping = Inspection.of(session, shape);
    }

    @Override
    public void load(List<K> keys, Records<V> rows) throws IOException {
        // A key that its column cannot hold has no row, and would fail the query for all the others.
        int[] asked = IntStream.range(0, keys.size())
                .filter(index -> fits(keys.get(index)))
                .toArray();
        List<List<String>> texts = Arrays.stream(asked)
                .mapToObj(index -> shape.keyTexts(keys.get(index)))
                .toList();
        BitSet found = new BitSet();
        session.call(() -> {
            session.select(requireNonNull(mapping), texts, false, (cells, index) -> {
                if (found.get(index)) {
                    rows.reject(
                            asked[index], new WeirException("Several rows have this key. Look up by a unique one."));
                } else {
                    found.set(index);
                    handOver(cells, asked[index], rows);
                }
            });
            return found;
        });
    }

    private boolean fits(K key) {
        try {
            checkKey(key);
            return true;
        } catch (WeirException misfit) {
            return false;
        }
    }

    @SuppressWarnings("unchecked")
    private void handOver(List<@Nullable String> cells, int index, Records<V> rows) {
        try {
            rows.add(index, (V) shape.valueOf(cells));
        } catch (RuntimeException unreadable) {
            rows.reject(index, unreadable);
        }
    }

    @Override
    public void checkKey(K key) {
        requireNonNull(mapping).checkKey(key);
    }

    @Override
    public void checkValue(V value) {
        requireNonNull(mapping).checkValue(value);
    }

    @Override
    public boolean isSame(@Nullable V one, @Nullable V other) {
        return shape.isSame(shape.valueTexts(one), shape.valueTexts(other));
    }

    @Override
    public byte[] change(K key, @Nullable V lastSeen, @Nullable V value) {
        return new Edit(shape.id, shape.keyTexts(key), shape.valueTexts(lastSeen), shape.valueTexts(value)).toBytes();
    }

    @Override
    public void close() {
        session.close();
    }
}
