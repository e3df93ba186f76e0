package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.engine.memory.Weights;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values kept as objects that nobody else can change. */
final class ObjectCells extends Cells<Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private final Codec<Object> codec;
    private final Freezer<Object> freezer;
    private final Weights weights = new Weights();
    private @Nullable Object[] values = new Object[0];

    @SuppressWarnings("unused") // keeps the JIT from dropping the reads that prefetch
    private int touched;

    ObjectCells(Codec<Object> codec, Freezer<Object> freezer) {
        this.codec = codec;
        this.freezer = freezer;
    }

    @Override
    public Object get(int id) {
        return freezer.expose(requireNonNull(values[id]));
    }

    @Override
    public void set(int id, Object value) {
        // A step that changes nothing mostly returns what it was given.
        if (value == null || value != values[id]) {
            values[id] = freezer.freezeAfter(values[id], value);
        }
    }

    @Override
    public void copy(Cells<Object> source, int from, int to) {
        values[to] = ((ObjectCells) source).values[from];
    }

    @Override
    void clear(int id) {
        values[id] = null;
    }

    @Override
    public void grow(int capacity) {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    long touch(int[] ids, int from, int to) {
        return Prefetching.touch(values, 1, ids, from, to);
    }

    @Override
    void encode(int id, ByteWriter out) {
        touched += Prefetching.touchElements(values[id]);
        codec.write(requireNonNull(values[id]), out);
    }

    @Override
    int width() {
        return Integer.BYTES;
    }

    @Override
    long objectBytes(int id) {
        return weights.of(values[id]);
    }
}
