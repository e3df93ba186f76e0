package dev.weir.flink.state;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Part of one key's timeline: entries in order. The root is such a page while all entries fit. Beyond that it is an
 * index, whose entries hold the number of a page each, at the least place that belongs there.
 */
final class Page {
    static final class Entry {
        final long time;
        final long sequence;
        /** Null for a long, which needs no box that the collector would have to follow. */
        private @Nullable Object object;

        long number;

        /** The int by which it was last named; see {@link TimelineTable}. */
        int name;

        Entry(long time, long sequence, Object value) {
            this.time = time;
            this.sequence = sequence;
            set(value);
        }

        boolean isLong() {
            return object == null;
        }

        Object value() {
            return object != null ? object : (Object) number;
        }

        void set(Object value) {
            if (value instanceof Long plain) {
                number = plain;
                object = null;
            } else {
                object = value;
            }
        }
    }

    interface Writer {
        void write(Object value, DataOutputView out) throws IOException;
    }

    interface Reader {
        Object read(DataInputView in, Page into) throws IOException;
    }

    final List<Entry> entries = new ArrayList<>(2);

    /** In an index, the greatest number that it has given to a page. Else 0. */
    int lastNumber;

    /** In an index, the entries of all its pages. */
    int total;

    /** The stored size of its values when it was read. */
    int bytesRead;

    boolean isIndex() {
        return lastNumber > 0;
    }

    /** The position of the entry at this place; or if there is none, the complement of where it would be. */
    int search(long time, long sequence) {
        int low = 0;
        int high = entries.size() - 1;
        // Most work is at the end.
        for (int middle = high; low <= high; middle = (low + high) >>> 1) {
            Entry entry = entries.get(middle);
            int order = entry.time != time ? Long.compare(entry.time, time) : Long.compare(entry.sequence, sequence);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return ~low;
    }

    Page copy() {
        Page copy = new Page();
        copy.lastNumber = lastNumber;
        copy.total = total;
        entries.forEach(entry -> copy.entries.add(new Entry(entry.time, entry.sequence, entry.value())));
        return copy;
    }

    void write(DataOutputView out, Writer values) throws IOException {
        out.writeInt(lastNumber);
        out.writeInt(total);
        out.writeInt(entries.size());
        for (Entry entry : entries) {
            out.writeLong(entry.time);
            out.writeLong(entry.sequence);
            if (isIndex()) {
                out.writeInt((Integer) entry.value());
            } else {
                values.write(entry.value(), out);
            }
        }
    }

    static Page read(DataInputView in, Reader values) throws IOException {
        Page page = new Page();
        page.lastNumber = in.readInt();
        page.total = in.readInt();
        for (int left = in.readInt(); left > 0; left--) {
            page.entries.add(
                    new Entry(in.readLong(), in.readLong(), page.isIndex() ? in.readInt() : values.read(in, page)));
        }
        return page;
    }
}
