package dev.weir.engine.state;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.store.spill.SpillStore;

/**
 * The part of one key's large collection that is on disk. A page that is read is removed from the disk, so each row is in
 * one place only, and the table in memory needs to know nothing of the rest.
 */
abstract class Pages {
    final SpilledTable table;
    private final SpilledKey key;
    private final ByteWriter record = new ByteWriter(0);
    private int rows;

    Pages(SpilledTable table, SpilledKey key) {
        this.table = table;
        this.key = key;
    }

    /** Takes a row that is leaving memory. A timeline's come in order. */
    abstract void stow(Parcel row);

    /** Follows the last of those rows. */
    void seal() {}

    /** Brings the row with this sub-key into memory, if it is on disk. */
    abstract void fetch(Object subKey);

    final int rows() {
        return rows;
    }

    void writeDirectory(ByteWriter out) {
        out.writeVarInt(rows);
    }

    void readDirectory(ByteReader in) {
        rows = in.readVarInt();
    }

    /** Follows the removal of all pages. */
    void emptied() {}

    final void fetchAll() {
        empty(Integer.MAX_VALUE);
    }

    /** Precedes a clear. One page is read, so that the table sees rows to clear and has that logged. */
    final void discard() {
        empty(1);
    }

    private void empty(int pagesToRead) {
        if (rows == 0) {
            return;
        }
        try (SpillStore.Scan pages = table.shelf.scanPrefix(addressOf(new byte[0]))) {
            for (int seen = 0; pages.next(); seen++) {
                if (seen < pagesToRead) {
                    adopt(pages.value());
                }
                table.shelf.put(pages.key(), null);
            }
        }
        table.discarded(rows);
        rows = 0;
        emptied();
    }

    final void putPage(byte[] label, Parcel page) {
        KeyRecord.begin(key.encoded(), record);
        KeyRecord.addPart(table.number, page, record);
        table.shelf.put(addressOf(label), record.toByteArray());
        rows = Math.addExact(rows, page.rows);
    }

    final void takePage(byte[] label) {
        byte[] address = addressOf(label);
        byte[] page = rows == 0 ? null : table.shelf.get(address);
        if (page != null) {
            adopt(page);
            table.shelf.put(address, null);
        }
    }

    private void adopt(byte[] bytes) {
        KeyRecord page = new KeyRecord(bytes);
        page.nextPart();
        table.read(key, page);
        rows -= page.rows;
    }

    private byte[] addressOf(byte[] label) {
        return table.shelf
                .address(Shelf.Section.PAGES, key.name().length + Short.BYTES + label.length)
                .put(key.name())
                .putShort((short) table.number)
                .put(label)
                .array();
    }
}
