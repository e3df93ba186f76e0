package dev.weir.engine.state;

import dev.weir.core.codec.KeyEquality;

/** Divides keys into a fixed number of groups, and groups among workers. Only the groups are ever stored. */
public final class KeyGroups {
    private static final int BITS = 12;
    public static final int COUNT = 1 << BITS;

    private KeyGroups() {}

    /** @param code see {@link KeyFormat} */
    static int of(long code) {
        return KeyEquality.hashLong(code) >>> (Integer.SIZE - BITS);
    }

    public static int ownerOf(long code, int workers) {
        return (of(code) * workers) >>> BITS;
    }
}
