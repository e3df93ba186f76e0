package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.codec.KeyEquality;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys that were selected since the last checkpoint, each with a cell for what each {@link HeapState} holds for it.
 * It is a flat table in front of Flink's chained ones, which hear of a change only when the table is emptied. So a key
 * costs one look-up there between two checkpoints, and state that comes and goes between them costs none.
 */
final class RecentKeys {
    static final int NO_SLOT = -1;

    private static final int MIN_SLOTS = 1 << 12;
    private static final int MAX_SLOTS = 1 << 18;

    /** Fewer than these stay in the processor's cache, with their state. */
    private static final int MANY_SLOTS = 1 << 15;

    /** Keys that come in bursts are used this often even in a small table, which then need not grow. */
    private static final int ENOUGH_USES = 8;

    /** How many keys pass by a table that has filled up with keys that mostly came once. */
    private static final int KEYS_BETWEEN_TRIALS = 1 << 24;

    /** In a cell, a state that holds nothing for the key. Null is one that has not been asked. */
    private static final Object NOTHING = new Object();

    // A cell's marks.
    private static final byte CHANGED = 1;
    private static final byte NOT_IN_FLINK = 2;

    /** Changes whenever the keys lose their slots. */
    int generation;

    private final HeapState[] states;

    /** The number that a key is, or else its hash. */
    private long[] codes = {};

    private @Nullable Object[] keys = {};
    private @Nullable Object[] cells = {};
    private byte[] marks = {};
    private int size;
    private long uses;
    private int toPass;

    RecentKeys(List<HeapState> states) {
        this.states = states.toArray(HeapState[]::new);
        allocate(MIN_SLOTS);
    }

    boolean areMany() {
        return codes.length >= MANY_SLOTS;
    }

    boolean isInUse() {
        return toPass == 0;
    }

    /** Gives a key its slot, which may take all other keys' away. Returns {@link #NO_SLOT} while the table is not in use. */
    int enter(Object key) {
        if (!isInUse()) {
            return NO_SLOT;
        }
        int slot = find(key);
        return keys[slot] == null ? add(key, slot) : slot;
    }

    /** Counts a key that is selected. */
    void noteUse() {
        if (isInUse()) {
            uses++;
        } else {
            toPass--;
        }
    }

    private int add(Object key, int slot) {
        if (2 * size < codes.length) {
            codes[slot] = codeOf(key);
            keys[slot] = key;
            size++;
            return slot;
        }
        boolean isTooSmall = uses < (long) ENOUGH_USES * size;
        toPass = codes.length == MAX_SLOTS && uses < 2L * size ? KEYS_BETWEEN_TRIALS : 0;
        empty();
        if (isTooSmall && codes.length < MAX_SLOTS) {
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

    @Nullable
    Object get(int slot, int state) {
        int cell = slot * states.length + state;
        if (cells[cell] != null) {
            return contentOf(cells[cell]);
        }
        Object held = states[state].load(requireNonNull(keys[slot]));
        cells[cell] = held == null ? NOTHING : held;
        marks[cell] = held == null ? NOT_IN_FLINK : 0;
        return held;
    }

    void set(int slot, int state, @Nullable Object held) {
        cells[slot * states.length + state] = held == null ? NOTHING : held;
        marks[slot * states.length + state] |= CHANGED;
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
            if (marks[cell] == CHANGED || (marks[cell] == (CHANGED | NOT_IN_FLINK) && contentOf(cells[cell]) != null)) {
                states[cell % states.length].store(requireNonNull(keys[cell / states.length]), contentOf(cells[cell]));
            }
        }
        Arrays.fill(marks, (byte) 0);
        Arrays.fill(keys, null);
        Arrays.fill(cells, null);
        size = 0;
        uses = 0;
        generation++;
    }

    private void allocate(int slots) {
        codes = new long[slots];
        keys = new Object[slots];
        cells = new Object[slots * states.length];
        marks = new byte[cells.length];
    }
}
