package dev.weir.engine.state;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.spi.ClassCopies;
import dev.weir.type.DataType;
import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;

/** The values of a table or a batch, by id. Whether an id has a value at all is for their owner to know. */
public abstract class Cells<T> {
    static <T> Cells<T> of(DataType<T> type, ClassCopies copies) {
        return maker(type, copies).get();
    }

    @SuppressWarnings("unchecked")
    public static <T> Supplier<Cells<T>> maker(DataType<T> type, ClassCopies copies) {
        if (type.equals(DataType.LONG) || type.equals(DataType.UINT64)) {
            return () -> (Cells<T>) new LongCells();
        }
        MethodHandles.Lookup template = Packing.suits(type) ? PackedCells.TEMPLATE : ObjectCells.TEMPLATE;
        Codec<T> codec = Codec.of(type);
        Freezer<T> freezer = Freezer.of(type);
        return () -> copies.create(Cells.class, template, type, codec, freezer);
    }

    public abstract T get(int id);

    /** Refuses a value that does not fit the type, and then changes nothing. */
    public abstract void set(int id, T value);

    /** @param source these cells, or others for the same type */
    public abstract void copy(Cells<T> source, int from, int to);

    /** Lets go of any objects that the value held. */
    abstract void clear(int id);

    public abstract void grow(int capacity);

    /** See {@link Prefetching}. */
    abstract long touch(int[] ids, int from, int to);

    abstract void encode(int id, ByteWriter out);

    /** The bytes that an id takes in arrays. */
    abstract int width();

    /** The bytes of the objects that an id holds. */
    long objectBytes(int id) {
        return 0;
    }
}
