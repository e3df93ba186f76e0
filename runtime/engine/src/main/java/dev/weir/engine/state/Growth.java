package dev.weir.engine.state;

/** How arrays that are indexed by slot grow. */
final class Growth {
    private static final int DOUBLE_UNTIL = 1 << 16;

    private Growth() {}

    /** A capacity of at least {@code needed}. Large arrays grow by an eighth, since their slack is a cost per key. */
    static int capacityFor(int needed) {
        return needed < DOUBLE_UNTIL ? Math.max(32, needed * 2) : Math.addExact(needed, needed / 8);
    }
}
