package dev.weir.engine.state;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys in memory whose collection in one table is partly on disk. */
final class PagedSlots {
    /** Null until there is one, so that state that fits pays one test for all this. */
    private @Nullable Map<Integer, Pages> bySlot;

    @Nullable
    Pages of(int slot) {
        return bySlot == null ? null : bySlot.get(slot);
    }

    @Nullable
    Pages at(Cursor cursor) {
        return bySlot == null ? null : bySlot.get(cursor.slot());
    }

    void put(int slot, Pages pages) {
        if (bySlot == null) {
            bySlot = new HashMap<>();
        }
        bySlot.put(slot, pages);
    }

    void remove(int slot) {
        if (bySlot != null) {
            bySlot.remove(slot);
        }
    }

    /** Readies a slot for a change to one row, or without a sub-key for the removal of all. */
    void prepare(int slot, @Nullable Object subKey) {
        Pages pages = of(slot);
        if (pages != null && subKey != null) {
            pages.fetch(subKey);
        } else if (pages != null) {
            pages.discard();
        }
    }
}
