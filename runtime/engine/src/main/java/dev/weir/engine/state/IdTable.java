package dev.weir.engine.state;

import dev.weir.error.WeirException;

/**
 * A hash table from 64-bit codes to ids, in which a code may occur more than once.
 *
 * <p>It probes linearly in one array of three ints a cell: the code's halves, and the id plus one, so that zero is an
 * empty cell. A look-up thus costs one cache miss. Deletion shifts later cells back and leaves no tombstones. Large
 * tables stay from 54 to 75 percent full, which is 16 to 23 bytes an entry.
 */
final class IdTable {
    static final int ABSENT = -1;

    private static final int CELL = 3;

    /** Below this many cells the table fits a core's cache whatever its load, so it trades space for fewer collisions. */
    private static final int CACHED_CELLS = 1 << 15;

    private static final int MAX_CELLS = (Integer.MAX_VALUE - 8) / CELL;

    private int[] cells = new int[16 * CELL];
    private int capacity = 16;
    private int size;

    @SuppressWarnings("unused") // keeps the JIT from dropping the reads that prefetch
    private int touched;

    int size() {
        return size;
    }

    /** The first cell that holds {@code code}, or else an empty one. Cells are named by their offset in the array. */
    int first(long code) {
        return seek(code, home(code));
    }

    /** The same from the cell after this one on. */
    int next(long code, int cell) {
        return seek(code, after(cell));
    }

    int occurrences(long code) {
        int count = 0;
        for (int cell = first(code); idAt(cell) != ABSENT; cell = next(code, cell)) {
            count++;
        }
        return count;
    }

    /** The cell at which the search for {@code code} begins. */
    int home(long code) {
        // Not the hash that chose this worker: the keys here agree in that one's top bits.
        long mixed = (code ^ (code >>> 32)) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
        return (int) (((mixed >>> 32) * capacity) >>> 32) * CELL;
    }

    int after(int cell) {
        int next = cell + CELL;
        return next == cells.length ? 0 : next;
    }

    private int seek(long code, int cell) {
        while (idAt(cell) != ABSENT && codeAt(cell) != code) {
            cell = after(cell);
        }
        return cell;
    }

    int idAt(int cell) {
        return cells[cell + 2] - 1;
    }

    /**
     * For each code, the id in its home cell if that cell holds the code, else {@link #ABSENT}. No loop has a branch
     * that depends on the table, and the one that first reads it is the shortest, so the processor overlaps many misses.
     */
    void guess(long[] codes, int from, int to, int[] ids) {
        for (int row = from; row < to; row++) {
            ids[row] = home(codes[row]);
        }
        if (capacity > CACHED_CELLS) {
            int sum = 0;
            for (int row = from; row < to; row++) {
                sum += cells[ids[row] + 2];
            }
            // A search that goes on from the home cell often reaches the next cache line.
            for (int row = from; row < to; row++) {
                sum += cells[Math.min(ids[row] + 4 * CELL - 1, cells.length - 1)];
            }
            touched = sum;
        }
        for (int row = from; row < to; row++) {
            int cell = ids[row];
            long difference = codeAt(cell) ^ codes[row];
            ids[row] = idAt(cell) | (int) ((difference | -difference) >> 63);
        }
    }

    void add(long code, int id) {
        if (size >= (capacity < CACHED_CELLS ? capacity / 8 : capacity / 4 * 3)) {
            grow();
        }
        place(code, id);
        size++;
    }

    void remove(long code, int id) {
        int hole = home(code);
        while (idAt(hole) != id || codeAt(hole) != code) {
            hole = after(hole);
        }
        for (int cell = after(hole); idAt(cell) != ABSENT; cell = after(cell)) {
            if (distance(home(codeAt(cell)), cell) >= distance(hole, cell)) {
                System.arraycopy(cells, cell, cells, hole, CELL);
                hole = cell;
            }
        }
        cells[hole + 2] = 0;
        size--;
    }

    private int distance(int from, int to) {
        return to >= from ? to - from : to - from + cells.length;
    }

    private long codeAt(int cell) {
        return codeAt(cells, cell);
    }

    private static long codeAt(int[] cells, int cell) {
        return (cells[cell] & 0xFFFFFFFFL) | ((long) cells[cell + 1] << 32);
    }

    private void place(long code, int id) {
        int cell = home(code);
        while (idAt(cell) != ABSENT) {
            cell = after(cell);
        }
        cells[cell] = (int) code;
        cells[cell + 1] = (int) (code >>> 32);
        cells[cell + 2] = id + 1;
    }

    private void grow() {
        if (capacity == MAX_CELLS) {
            throw new WeirException(
                    "One worker holds " + size + " keys or entries, which is the limit. Use more workers.");
        }
        int[] old = cells;
        capacity = (int) Math.min(MAX_CELLS, capacity < CACHED_CELLS ? capacity * 2L : capacity * 7L / 5);
        cells = new int[capacity * CELL];
        for (int cell = 0; cell < old.length; cell += CELL) {
            if (old[cell + 2] != 0) {
                place(codeAt(old, cell), old[cell + 2] - 1);
            }
        }
    }
}
