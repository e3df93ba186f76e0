package dev.weir.type;

import java.util.List;
import java.util.Map;

/** A {@link Map}. Its order of iteration is kept. */
public final class MapType<K, V> extends AbstractType<Map<K, V>> implements DataType<Map<K, V>> {
    private final DataType<K> key;
    private final DataType<V> value;

    MapType(DataType<K> key, DataType<V> value) {
        super(Map.class);
        this.key = key;
        this.value = value;
    }

    public DataType<K> key() {
        return key;
    }

    public DataType<V> value() {
        return value;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visitMap(this);
    }

    @Override
    Object identity() {
        return List.of(key, value);
    }
}
