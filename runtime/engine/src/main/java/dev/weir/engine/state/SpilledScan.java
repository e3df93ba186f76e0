package dev.weir.engine.state;

import dev.weir.store.spill.SpillStore;
import java.util.BitSet;
import java.util.function.IntConsumer;

/** Visits keys as the disk lists them, so each must have a record there. It holds one at a time in memory. */
final class SpilledScan implements KeyScan {
    private final Shard shard;
    private final Shelf shelf;
    private final BitSet visitedGroups;
    private final Runnable betweenKeys;
    private int nextGroup;

    SpilledScan(Shard shard, Shelf shelf, BitSet visitedGroups, Runnable betweenKeys) {
        this.shard = shard;
        this.shelf = shelf;
        this.visitedGroups = visitedGroups;
        this.betweenKeys = betweenKeys;
    }

    @Override
    public boolean isDone() {
        return nextGroup >= KeyGroups.COUNT;
    }

    @Override
    public void advance(int budget, IntConsumer visit) {
        for (long visited = 0; visited < budget && !isDone(); ) {
            visited += visitNextGroup(visit);
        }
    }

    /** Returns how many keys it had. */
    private int visitNextGroup(IntConsumer visit) {
        byte[] from = shelf.keyAddress(Shelf.groupPrefix(visitedGroups.nextClearBit(nextGroup)));
        try (SpillStore.Scan records = shelf.scan(from, Shelf.Section.KEYS)) {
            int group = records.next() ? Shelf.groupAt(records.key()) : KeyGroups.COUNT;
            nextGroup = group + 1;
            if (group == KeyGroups.COUNT || visitedGroups.get(group)) {
                return 0;
            }
            int keys = 0;
            do {
                visitKey(new KeyRecord(records.value()).key, visit);
                keys++;
            } while (records.next() && Shelf.groupAt(records.key()) == group);
            visitedGroups.set(group);
            return keys;
        }
    }

    private void visitKey(byte[] encoded, IntConsumer visit) {
        if (shard.selectIfKnown(shard.keys().decode(encoded))
                && shard.holds(shard.cursor().slot())) {
            visit.accept(shard.cursor().slot());
        }
        betweenKeys.run();
    }
}
