package dev.weir.engine.state;

import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Visits keys that are all in memory. */
final class ResidentScan implements KeyScan {
    private final IntPredicate holds;
    private final BitSet visitedGroups;
    private final IntList[] slotsByGroup = new IntList[KeyGroups.COUNT];
    private final BitSet pendingGroups = new BitSet();

    /** No key may be added while the scan lasts. */
    ResidentScan(KeySlots keys, IntPredicate holds, BitSet visitedGroups) {
        this.holds = holds;
        this.visitedGroups = visitedGroups;
        for (int slot = 0; slot < keys.capacity(); slot++) {
            int group = holds.test(slot) ? keys.group(slot) : -1;
            if (group >= 0 && !visitedGroups.get(group)) {
                if (!pendingGroups.get(group)) {
                    pendingGroups.set(group);
                    slotsByGroup[group] = new IntList();
                }
                slotsByGroup[group].add(slot);
            }
        }
    }

    @Override
    public boolean isDone() {
        return pendingGroups.isEmpty();
    }

    @Override
    public void advance(int budget, IntConsumer visit) {
        for (int visited = 0; visited < budget && !isDone(); ) {
            int group = pendingGroups.nextSetBit(0);
            IntList slots = slotsByGroup[group];
            for (int index = 0; index < slots.size(); index++) {
                if (holds.test(slots.get(index))) {
                    visit.accept(slots.get(index));
                }
            }
            visited += slots.size();
            pendingGroups.clear(group);
            visitedGroups.set(group);
        }
    }
}
