package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.KeyEquality;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The keys that were selected since the last checkpoint, each with a cell for what each {@link HeapState} holds for it.
 * It is a flat table in front of Flink's chained ones, which hear of a change only when the table is emptied. So a key
 * costs one look-up there between two checkpoints, and state that comes and goes between them costs none.
 */
final class RecentKeys {
    static final int NO_SLOT = -1;

    private static final int MIN_SLOTS = 1 << 8;
    private static final int MAX_SLOTS = 1 << 18;

    /** Fewer than these stay in the processor's cache, with their state. */
    private static final int MANY_SLOTS = 1 << 15;

    /** How many keys pass by a table that has filled up with keys that mostly came once. */
    private static final int KEYS_BETWEEN_TRIALS = 1 << 24;

    /** In a cell, a state that holds nothing for the key. Null is one that has not been asked. */
    private static final Object NOTHING = new Object();

    private final HeapState[] states;

    /** The number that a key is, or else its hash. */
    private long[] codes = {};

    private @Nullable Object[] keys = {};
    private @Nullable Object[] cells = {};
    private boolean[] changed = {};
    private int size;
    private long hits;
    private int toPass;

    RecentKeys(List<HeapState> states) {
        this.states = states.toArray(HeapState[]::new);
        allocate(MIN_SLOTS);
    }

    boolean areMany() {
        return codes.length >= MANY_SLOTS;
    }

    private boolean isInUse() {
        return toPass == 0;
    }

    /** Gives a key its slot, which may take all other keys' away. Returns {@link #NO_SLOT} while the table is not in use. */
    int enter(Object key) {
        if (toPass > 0) {
            toPass--;
            return NO_SLOT;
        }
        int slot = find(key);
        if (keys[slot] == null) {
            return add(key, slot);
        }
        hits++;
        return slot;
    }

    private int add(Object key, int slot) {
        if (2 * size < codes.length) {
            codes[slot] = codeOf(key);
            keys[slot] = key;
            size++;
            return slot;
        }
        toPass = codes.length == MAX_SLOTS && hits < size ? KEYS_BETWEEN_TRIALS : 0;
        empty();
        if (codes.length < MAX_SLOTS) {
            allocate(4 * codes.length);
        }
        return enter(key);
    }

    /** The key's slot, or the free one that would be. */
    private int find(Object key) {
        long code = codeOf(key);
        int slot = homeOf(code);
        while (keys[slot] != null && !(codes[slot] == code && (key instanceof Number || key.equals(keys[slot])))) {
            slot = (slot + 1) & (codes.length - 1);
        }
        return slot;
    }

    private static long codeOf(Object key) {
        return key instanceof Long number ? number : key.hashCode();
    }

    private int homeOf(long code) {
        return KeyEquality.hashLong(code) & (codes.length - 1);
    }

    /** Reads where a key would be, without a branch that depends on what is there. */
    long touch(Object key) {
        if (!isInUse()) {
            return 0;
        }
        int slot = homeOf(codeOf(key));
        return codes[slot] + (keys[slot] == null ? 0 : 1) + (cells[slot * states.length] == null ? 0 : 1);
    }

    /** What a state holds for a key, which need not have a slot. */
    @Nullable
    Object peek(Object key, int state) {
        Object held = isInUse() ? cells[find(key) * states.length + state] : null;
        return held == null ? states[state].load(key) : contentOf(held);
    }

    @Nullable
    Object get(int slot, int state) {
        Object held = cells[slot * states.length + state];
        if (held == null) {
            held = Objects.requireNonNullElse(states[state].load(requireNonNull(keys[slot])), NOTHING);
            cells[slot * states.length + state] = held;
        }
        return contentOf(held);
    }

    void set(int slot, int state, @Nullable Object held) {
        cells[slot * states.length + state] = held == null ? NOTHING : held;
        changed[slot * states.length + state] = true;
    }

    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Object contentOf(@Nullable Object cell) {
        return cell == NOTHING ? null : cell;
    }

    /** Hands all changes to Flink, and forgets the keys. What is changed in place must be asked of it anew after a snapshot. */
    void empty() {
        if (size == 0) {
            return;
        }
        for (int cell = 0; cell < cells.length; cell++) {
            if (changed[cell]) {
                changed[cell] = false;
                states[cell % states.length].store(requireNonNull(keys[cell / states.length]), contentOf(cells[cell]));
            }
        }
        Arrays.fill(keys, null);
        Arrays.fill(cells, null);
        size = 0;
        hits = 0;
    }

    private void allocate(int slots) {
        codes = new long[slots];
        keys = new Object[slots];
        cells = new Object[slots * states.length];
        changed = new boolean[cells.length];
    }
}
