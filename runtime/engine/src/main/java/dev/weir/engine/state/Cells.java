package dev.weir.engine.state;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.codec.Freezer;
import dev.weir.spi.ClassCopies;
import dev.weir.type.DataType;

/** A table's values, by id. Whether an id has a value at all is for {@link Marks} to say. */
abstract class Cells<T> {
    @SuppressWarnings("unchecked")
    static <T> Cells<T> of(DataType<T> type, ClassCopies copies) {
        if (type.equals(DataType.LONG) || type.equals(DataType.UINT64)) {
            return (Cells<T>) new LongCells();
        }
        return Packing.suits(type)
                ? copies.create(Cells.class, PackedCells.TEMPLATE, type, Codec.of(type), Freezer.of(type))
                : copies.create(Cells.class, ObjectCells.TEMPLATE, type, Codec.of(type), Freezer.of(type));
    }

    abstract T get(int id);

    /** Refuses a value that does not fit the type, and then changes nothing. */
    abstract void set(int id, T value);

    /** Lets go of any objects that the value held. */
    abstract void clear(int id);

    abstract void grow(int capacity);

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
