package dev.weir.engine.state;

/** Divides keys into a fixed number of groups, and groups among workers. Only the groups are ever stored. */
public final class KeyGroups {
    private static final int BITS = 12;
    public static final int COUNT = 1 << BITS;

    private KeyGroups() {}

    public static int of(int hash) {
        return hash >>> (Integer.SIZE - BITS);
    }

    public static int ownerOf(int hash, int workers) {
        return ownerOfGroup(of(hash), workers);
    }

    public static int ownerOfGroup(int group, int workers) {
        return (group * workers) >>> BITS;
    }
}
