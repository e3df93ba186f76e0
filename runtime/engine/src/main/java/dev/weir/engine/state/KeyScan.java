package dev.weir.engine.state;

import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * Visits the keys that hold state, one key group at a time. Between groups its progress is a set of group numbers,
 * which means the same at any worker count: so a scan can span commits, and resume after a crash.
 */
public final class KeyScan {
    private final IntPredicate holds;
    private final BitSet visitedGroups;
    private final IntList[] slotsByGroup = new IntList[KeyGroups.COUNT];
    private final BitSet pendingGroups = new BitSet();

    /** No key may be added while the scan lasts. */
    KeyScan(KeySlots keys, IntPredicate holds, BitSet visitedGroups) {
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

    public boolean isDone() {
        return pendingGroups.isEmpty();
    }

    /** Visits whole groups until about {@code budget} keys are done. */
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
