package dev.weir.engine.state;

import dev.weir.core.operator.Time;
import dev.weir.store.spill.SpillStore;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The far end of a {@link Schedule}: the keys that are not in memory, in order of their time. */
final class SpilledTimes {
    /** Keys are read back this many at a time, due or not. */
    private static final int KEYS_AT_ONCE = 128;

    private final Schedule schedule;
    private final Shelf shelf;
    private final Shelf.Section section;
    private final Consumer<List<byte[]>> loader;
    private long earliest = Time.END;

    /** No entry is before this. Starting here spares a scan the marks that the removed ones have left. */
    private byte[] start;

    /** @param loader brings encoded keys into memory */
    SpilledTimes(Schedule schedule, Shelf shelf, Shelf.Section section, Consumer<List<byte[]>> loader) {
        this.schedule = schedule;
        this.shelf = shelf;
        this.section = section;
        this.loader = loader;
        this.start = addressOf(Time.END, new byte[0]);
    }

    /** No key's time is earlier than this, though none need be as early. */
    long earliest() {
        return earliest;
    }

    void leaving(SpilledKey key) {
        long time = schedule.timeOf(key.slot());
        if (time != Time.END) {
            byte[] address = addressOf(time, key.name());
            shelf.put(address, key.encoded());
            earliest = Math.min(earliest, time);
            start = Arrays.compareUnsigned(address, start) < 0 ? address : start;
        }
    }

    void returned(SpilledKey key) {
        long time = schedule.timeOf(key.slot());
        if (time != Time.END) {
            shelf.put(addressOf(time, key.name()), null);
            schedule.wakeBy(time, key.slot());
        }
    }

    /** Brings the earliest keys into memory. If none is as early as was thought, it only corrects that and returns false. */
    boolean loadEarliest() {
        List<byte[]> keys = new ArrayList<>();
        long expected = earliest;
        try (SpillStore.Scan entries = shelf.scan(start, section)) {
            while (advance(entries) && keys.size() < KEYS_AT_ONCE && (earliest == expected || !keys.isEmpty())) {
                keys.add(entries.value());
            }
        }
        loader.accept(keys);
        return !keys.isEmpty();
    }

    private boolean advance(SpillStore.Scan entries) {
        boolean found = entries.next();
        start = found ? entries.key() : addressOf(Time.END, new byte[0]);
        earliest = ByteBuffer.wrap(start).getLong(Integer.BYTES) ^ Long.MIN_VALUE;
        return found;
    }

    /** With its sign bit flipped, a time sorts as its bytes do. */
    private byte[] addressOf(long time, byte[] name) {
        return shelf.address(section, Long.BYTES + name.length)
                .putLong(time ^ Long.MIN_VALUE)
                .put(name)
                .array();
    }
}
