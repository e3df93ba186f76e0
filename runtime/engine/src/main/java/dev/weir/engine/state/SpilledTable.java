package dev.weir.engine.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.core.plan.StateSpec;
import org.jspecify.annotations.Nullable;

/** Moves one table's rows between memory and {@link KeyRecord}s. Rows leave only when they are clean, and return so. */
final class SpilledTable {
    /** A key's rows go to {@link Pages} if they would fill this many. */
    private static final int PAGED_FROM = 4;

    final int number;
    final StateSpec state;
    final Shelf shelf;
    private final StateTable table;
    private final PagedSlots paged;
    private final Scales scales;
    private final long pageBytes;
    private final @Nullable Codec<?> subKeyCodec;
    private final Codec<?> valueCodec;
    private final Parcel parcel = new Parcel();
    private long rowsOnDisk;

    SpilledTable(int number, StateSpec state, Shard shard, Shelf shelf, Scales scales, long pageBytes) {
        this.number = number;
        this.state = state;
        this.shelf = shelf;
        this.table = shard.table(state.table());
        this.paged = shard.pagedSlots(state.table());
        this.scales = scales;
        this.pageBytes = pageBytes;
        this.subKeyCodec = state.subKeyType() == null ? null : Codec.of(state.subKeyType());
        this.valueCodec = Codec.of(state.valueType());
    }

    /** Those that are nowhere else. */
    long rowsOnDisk() {
        return rowsOnDisk;
    }

    long rowsPerPage() {
        return Math.max(1, pageBytes / Math.max(1, scales.bytesPerId()));
    }

    @Nullable
    Pages pagesOf(int slot) {
        return paged.of(slot);
    }

    /** Adds the key's part to its record. A large collection leaves memory here and now. */
    void write(SpilledKey key, ByteWriter record) {
        int slot = key.slot();
        Pages pages = paged.of(slot);
        boolean large = subKeyCodec != null && table.rows(slot) >= PAGED_FROM * rowsPerPage();
        parcel.clear();
        if (large || (pages != null && pages.rows() > 0)) {
            stow(slot, pages == null ? newPages(key) : pages);
        } else {
            paged.remove(slot);
            table.export(slot, parcel, parcel::endRow);
        }
        if (parcel.rows > 0 || parcel.values.size() > 0) {
            KeyRecord.addPart(number, parcel, record);
        }
    }

    private void stow(int slot, Pages pages) {
        table.export(slot, parcel, () -> {
            parcel.endRow();
            pages.stow(parcel);
            parcel.clear();
        });
        pages.seal();
        dropRows(slot);
        pages.writeDirectory(parcel.values);
    }

    /** Forgets a key whose record is up to date. */
    void drop(int slot) {
        dropRows(slot);
        paged.remove(slot);
    }

    private void dropRows(int slot) {
        rowsOnDisk += table.rows(slot);
        table.drop(slot);
    }

    /** Takes in the part that {@code record} has just read. */
    void read(SpilledKey key, KeyRecord record) {
        if (record.rows == 0) {
            newPages(key).readDirectory(new ByteReader(record.values));
        }
        ByteReader subKeys = new ByteReader(record.subKeys);
        ByteReader values = new ByteReader(record.values);
        for (int row = 0; row < record.rows; row++) {
            table.adopt(key.slot(), subKeyCodec == null ? null : subKeyCodec.read(subKeys), valueCodec.read(values));
        }
        rowsOnDisk -= record.rows;
    }

    void discarded(int rows) {
        rowsOnDisk -= rows;
    }

    /** The sub-key of a parcel's first row. */
    Object subKeyOf(Parcel row) {
        return requireNonNull(subKeyCodec).read(new ByteReader(row.subKeys.array(), 0, row.subKeys.size()));
    }

    private Pages newPages(SpilledKey key) {
        Pages pages = table instanceof TimelineTable ? new TimelinePages(this, key) : new MapPages(this, key);
        paged.put(key.slot(), pages);
        return pages;
    }
}
