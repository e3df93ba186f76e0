package dev.weir.engine.state;

import dev.weir.core.codec.ByteWriter;
import dev.weir.store.spill.SpillStore;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One shard's part of the spill store. It gathers writes into batches, and reads see them all.
 *
 * <p>An address is the shard's number and a section in four bytes, and then whatever that section files things under.
 */
final class Shelf {
    /** The first two hold all rows, and are read together for an image. */
    enum Section {
        /** A {@link KeyRecord} under each key's name. */
        KEYS,
        /** The {@link Pages} of large collections, under the key's name and the table's number. */
        PAGES,
        EVENT_TIMERS,
        PROCESSING_TIMERS,
        HOLDS
    }

    private static final int SECTION_BITS = 3;
    private static final int BATCH_BYTES = 512 << 10;
    private static final int ENTRY_BYTES = 64;

    private final SpillStore store;
    private final int shard;
    private final List<SpillStore.Entry> batch = new ArrayList<>();
    private long batchBytes;

    Shelf(SpillStore store, int shard) {
        this.store = store;
        this.shard = shard;
    }

    /** Starts an address that has room for so many more bytes. */
    @SuppressWarnings("EnumOrdinal") // no address outlives the run
    ByteBuffer address(Section section, int bytes) {
        return ByteBuffer.allocate(Integer.BYTES + bytes).putInt(shard << SECTION_BITS | section.ordinal());
    }

    /** The key's group and then its content. No name is the start of another. */
    static byte[] nameOf(Object key, KeyFormat format) {
        long code = format.codeOf(key);
        ByteWriter name = new ByteWriter(16);
        name.writeBytes(groupPrefix(KeyGroups.of(code)));
        if (format.isNumeric()) {
            name.writeSignedVarLong(code);
        } else {
            name.writeSizedBytes(format.equality().canonical(key));
        }
        return name.toByteArray();
    }

    static byte[] groupPrefix(int group) {
        return new byte[] {(byte) (group >>> Byte.SIZE), (byte) group};
    }

    /** @param name a key's name, or the start of one */
    byte[] keyAddress(byte[] name) {
        return address(Section.KEYS, name.length).put(name).array();
    }

    static int groupAt(byte[] keyAddress) {
        return ByteBuffer.wrap(keyAddress).getShort(Integer.BYTES);
    }

    /** @param value null to remove what is there */
    void put(byte[] address, byte @Nullable [] value) {
        batch.add(new SpillStore.Entry(address, value));
        batchBytes += ENTRY_BYTES + address.length + (value == null ? 0 : value.length);
        if (batchBytes >= BATCH_BYTES) {
            flush();
        }
    }

    List<byte @Nullable []> get(List<byte[]> addresses) {
        flush();
        return store.get(addresses);
    }

    byte @Nullable [] get(byte[] address) {
        return get(List.of(address)).get(0);
    }

    /** From an address up to the end of a section. */
    SpillStore.Scan scan(byte[] from, Section last) {
        return scan(from, after(address(last, 0).array()));
    }

    SpillStore.Scan scanPrefix(byte[] prefix) {
        return scan(prefix, after(prefix));
    }

    private SpillStore.Scan scan(byte[] from, byte[] to) {
        flush();
        return store.scan(from, to);
    }

    /** The least address that follows all with this prefix. */
    private static byte[] after(byte[] prefix) {
        int last = prefix.length - 1;
        while (prefix[last] == -1) {
            last--;
        }
        byte[] next = Arrays.copyOf(prefix, last + 1);
        next[last]++;
        return next;
    }

    private void flush() {
        if (!batch.isEmpty()) {
            store.write(batch);
            batch.clear();
            batchBytes = 0;
        }
    }
}
