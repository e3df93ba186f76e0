package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.core.codec.KeyEquality;
import dev.weir.core.operator.KeyOrder;
import dev.weir.type.DataType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.util.MathUtils;

/**
 * Turns keys of one type into objects whose {@code hashCode} is the same on every JVM, and whose bytes are equal exactly
 * when they are: Flink relies on both. Longs, ints and strings serve as they are; any other becomes a {@link Key}.
 */
public final class Keys {
    private static final Map<DataType<?>, TypeSerializer<?>> PLAIN = Map.of(
            DataType.LONG,
            LongSerializer.INSTANCE,
            DataType.INT,
            IntSerializer.INSTANCE,
            DataType.STRING,
            new StringKeys());

    final KeyEquality<Object> equality;
    private final DataType<Object> type;
    private final Codec<Object> codec;
    private final Freezer<Object> freezer;
    private final boolean plain;
    private final boolean hasManyForms;

    @SuppressWarnings("unchecked")
    public Keys(DataType<?> keyType) {
        this.type = (DataType<Object>) keyType;
        this.equality = KeyEquality.of(type);
        this.codec = Codec.of(type);
        this.freezer = Freezer.of(type);
        this.plain = arePlain(type);
        this.hasManyForms = NormalForm.matters(type);
    }

    /** Whether keys of a type serve as they are. Those that are equal are then alike. */
    public static boolean arePlain(DataType<?> type) {
        return PLAIN.containsKey(type);
    }

    @SuppressWarnings("unchecked")
    public static TypeSerializer<Object> serializerOf(Column keys) {
        return (TypeSerializer<Object>) PLAIN.getOrDefault(keys.type, new KeySerializer(keys.type.schema(), keys));
    }

    /** The {@code hashCode} of the wrapped key. */
    public int hash(Object key) {
        return plain ? key.hashCode() : equality.hash(key);
    }

    /** The group to which Flink assigns a key with that hash. Their number is mostly a power of two, and needs no division. */
    public static int groupOf(int hash, int groups) {
        return (groups & (groups - 1)) == 0
                ? MathUtils.murmurHash(hash) & (groups - 1)
                : KeyGroupRangeAssignment.computeKeyGroupForKeyHash(hash, groups);
    }

    /** The same array, if keys serve as they are. */
    Object[] wrapAll(Object[] keys) {
        if (plain) {
            return keys;
        }
        Object[] wrapped = new Object[keys.length];
        Arrays.setAll(wrapped, row -> new Key(this, keys[row]));
        return wrapped;
    }

    /** Wraps a key that fits the type, and that nobody will change. */
    Object wrap(Object key) {
        return plain ? key : new Key(this, key);
    }

    /** Wraps a key that comes from the user's code. */
    Object wrapChecked(Object key) {
        return wrap(freezer.freeze(key));
    }

    Object unwrap(Object wrapped) {
        return plain ? wrapped : freezer.expose(((Key) wrapped).value(codec));
    }

    Comparator<Object> order() {
        return KeyOrder.of(type);
    }

    byte[] encode(Object key) {
        return codec.encode(hasManyForms ? requireNonNull(NormalForm.of(type, key)) : key);
    }
}
