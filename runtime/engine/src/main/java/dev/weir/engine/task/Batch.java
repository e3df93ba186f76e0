package dev.weir.engine.task;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.EventTime;
import dev.weir.core.operator.Time;
import dev.weir.core.stage.Channel;
import dev.weir.engine.state.Cells;
import dev.weir.engine.state.KeyFormat;
import dev.weir.engine.state.Keys;
import dev.weir.engine.state.Prefetching;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows that one task sends to one worker, in columns. Nothing is serialized; see {@link Cargo}. */
final class Batch extends Keys {
    /** Storing into a young array is cheap for every collector, so those that hold objects are replaced now and then. */
    private static final int USES_PER_ARRAY = 16;

    /** The elements are in one of these two. */
    @Nullable
    Cells<Object> packed;

    Object[] values = new Object[0];
    long[] origins = new long[0];
    long[] timestamps = new long[0];

    /** From a source, a row first holds the index of its stamp, since its watermark is not yet known. */
    long[] watermarks = new long[0];

    /** A source's rows promise their watermark, so there this is the same array. */
    long[] promises = new long[0];

    byte[] inputs = new byte[0];

    private final Channel channel;
    private final KeyFormat keys;
    private int uses;

    private @Nullable Batch abridged;
    private long abridgedUntil = Time.NONE;

    Batch(Channel channel, KeyFormat keys) {
        this(channel, keys, null);
    }

    Batch(Channel channel, KeyFormat keys, @Nullable Cells<Object> packed) {
        this.packed = packed;
        this.keys = keys;
        this.channel = channel;
    }

    /** Adds a row and returns it. */
    int add(long code, Object value, long origin) {
        int row = nextRow();
        values[row] = value;
        return endRow(code, origin);
    }

    /** Makes room for a row, which counts only once it is ended. */
    int nextRow() {
        if (size == codes.length) {
            resize(Math.max(16, size * 2));
        }
        return size;
    }

    int endRow(long code, long origin) {
        codes[size] = code;
        origins[size] = origin;
        return size++;
    }

    /** Goes over to references for good, since an element has come that is not of the channel's declared class. */
    void unpack() {
        Object[] references = new Object[codes.length];
        Arrays.setAll(references, row -> row < size ? value(row) : null);
        values = references;
        packed = null;
    }

    Object value(int row) {
        return packed == null ? values[row] : packed.get(row);
    }

    void addFeedback(int key, Object value, int input, EventTime time) {
        int row = add(key, value, Frame.NO_ORIGIN);
        inputs[row] = (byte) input;
        if (channel.timed()) {
            timestamps[row] = time.timestamp();
            watermarks[row] = time.watermark();
            promises[row] = time.promise();
        }
    }

    /** The rows whose keys have the code of this one. */
    Batch rowsOf(Object key) {
        long code = keys.codeOf(key);
        Batch rows = new Batch(channel, keys);
        for (int row = 0; row < size; row++) {
            if (codes[row] == code) {
                rows.copy(this, row);
            }
        }
        return rows;
    }

    /** Adds a row of another batch of the same channel. */
    void copy(Batch from, int fromRow) {
        int row = nextRow();
        if (packed != null && from.packed == null) {
            unpack();
        }
        if (packed == null) {
            values[row] = from.value(fromRow);
        } else {
            packed.copy(requireNonNull(from.packed), fromRow, row);
        }
        endRow(from.codes[fromRow], from.origins[fromRow]);
        if (!keys.isNumeric()) {
            objects[row] = from.objects[fromRow];
        }
        if (channel.timed()) {
            timestamps[row] = from.timestamps[fromRow];
            watermarks[row] = from.watermarks[fromRow];
            promises[row] = from.promises[fromRow];
        }
        if (channel.manyInputs()) {
            inputs[row] = from.inputs[fromRow];
        }
    }

    /** Sets each row's code from its key. */
    void findCodes() {
        for (int row = 0; row < size; row++) {
            codes[row] = Prefetching.touch(objects[row]);
        }
        for (int row = 0; row < size; row++) {
            codes[row] = keys.codeOf(object(row));
        }
    }

    /** Begins a shorter version, which can stand for this batch if its watermarks stay below a time; see {@link Abridger}. */
    Batch abridgeUntil(long watermark) {
        if (abridged == null) {
            abridged = new Batch(channel.withManyInputs(), keys);
        }
        abridged.clear();
        abridged.reserve(size);
        abridgedUntil = watermark;
        return abridged;
    }

    /** Has the watermarks settled of the version that is to be taken, and returns that. */
    Batch settled(Consumer<Batch> settling) {
        // One that is hardly shorter is not worth a second kind of batch in the receiver's compiled code.
        if (abridged != null && abridgedUntil != Time.NONE && abridged.size <= size - size / 4) {
            settling.accept(abridged);
            if (abridged.watermarks[0] < abridgedUntil) {
                return abridged;
            }
        }
        settling.accept(this);
        return this;
    }

    boolean hasManyInputs() {
        return channel.manyInputs();
    }

    void setKey(int row, Object key) {
        objects[row] = key;
    }

    long code(int row) {
        return codes[row];
    }

    Object object(int row) {
        return requireNonNull(objects[row]);
    }

    void clear() {
        if (size > 0 && ++uses % USES_PER_ARRAY == 0) {
            values = new Object[values.length];
            objects = new Object[objects.length];
        }
        size = 0;
        abridgedUntil = Time.NONE;
    }

    /** Makes room ahead of time. If {@link #add} often had to, the JIT would inline that, and then nothing else. */
    void reserve(int rows) {
        if (codes.length < rows) {
            resize(rows + rows / 4);
        }
    }

    private void resize(int capacity) {
        codes = Arrays.copyOf(codes, capacity);
        if (packed == null) {
            values = Arrays.copyOf(values, capacity);
        } else {
            packed.grow(capacity);
        }
        origins = Arrays.copyOf(origins, capacity);
        if (!keys.isNumeric()) {
            objects = Arrays.copyOf(objects, capacity);
        }
        if (channel.timed()) {
            timestamps = Arrays.copyOf(timestamps, capacity);
            watermarks = Arrays.copyOf(watermarks, capacity);
            promises = channel.fromSource() ? watermarks : Arrays.copyOf(promises, capacity);
        }
        if (channel.manyInputs()) {
            inputs = Arrays.copyOf(inputs, capacity);
        }
    }
}
