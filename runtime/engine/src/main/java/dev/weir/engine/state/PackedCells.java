package dev.weir.engine.state;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.engine.memory.Weights;
import dev.weir.error.WeirException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Values taken apart into their fields, as {@link Packing} lays them out. There is a copy of this class per type, in
 * which the method handles are constants: the JIT inlines them, and a record that is read, changed and written back is
 * never allocated.
 */
final class PackedCells extends Cells<Object> {
    static final MethodHandles.Lookup TEMPLATE = MethodHandles.lookup();

    private static final Packing PACKING = Packing.ofCopy(TEMPLATE);
    private static final MethodHandle READ = PACKING.reader();
    private static final MethodHandle WRITE = PACKING.writer();
    private static final int NUMBERS = PACKING.numbers();
    private static final int OBJECTS = PACKING.objects();

    private final Codec<Object> codec;
    private final Freezer<Object> freezer;
    private final Weights weights = new Weights();
    private long[] numbers = new long[0];
    private @Nullable Object[] objects = new Object[0];

    PackedCells(Codec<Object> codec, Freezer<Object> freezer) {
        this.codec = codec;
        this.freezer = freezer;
    }

    @Override
    public Object get(int id) {
        try {
            return (Object) READ.invokeExact(numbers, id * NUMBERS, objects, id * OBJECTS);
        } catch (Throwable thrown) {
            throw new WeirException("A stored value's constructor threw " + thrown, thrown);
        }
    }

    @Override
    public void set(int id, Object value) {
        try {
            WRITE.invokeExact(numbers, id * NUMBERS, objects, id * OBJECTS, value);
        } catch (Throwable thrown) {
            throw Packing.refusal(freezer, value);
        }
    }

    @Override
    public void copy(Cells<Object> source, int from, int to) {
        for (int field = 0; field < NUMBERS; field++) {
            numbers[to * NUMBERS + field] = ((PackedCells) source).numbers[from * NUMBERS + field];
        }
        for (int field = 0; field < OBJECTS; field++) {
            objects[to * OBJECTS + field] = ((PackedCells) source).objects[from * OBJECTS + field];
        }
    }

    @Override
    void clear(int id) {
        for (int field = 0; field < OBJECTS; field++) {
            objects[id * OBJECTS + field] = null;
        }
    }

    @Override
    public void grow(int capacity) {
        numbers = Arrays.copyOf(numbers, Math.multiplyExact(capacity, NUMBERS));
        objects = Arrays.copyOf(objects, Math.multiplyExact(capacity, OBJECTS));
    }

    @Override
    long touch(int[] ids, int from, int to) {
        return Prefetching.touch(numbers, NUMBERS, ids, from, to) + Prefetching.touch(objects, OBJECTS, ids, from, to);
    }

    @Override
    void encode(int id, ByteWriter out) {
        codec.write(get(id), out);
    }

    @Override
    int width() {
        return NUMBERS * Long.BYTES + OBJECTS * Integer.BYTES;
    }

    @Override
    long objectBytes(int id) {
        long sum = 0;
        for (int field = 0; field < OBJECTS; field++) {
            sum += weights.of(objects[id * OBJECTS + field]);
        }
        return sum;
    }
}
