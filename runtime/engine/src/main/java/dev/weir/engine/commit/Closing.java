package dev.weir.engine.commit;

import dev.weir.error.WeirException;

/** Closes several things, whichever of them fail. */
public final class Closing {
    private Closing() {}

    /** Closes them in order, and then throws the first failure. */
    public static void all(Iterable<? extends AutoCloseable> resources) {
        RuntimeException first = null;
        for (AutoCloseable resource : resources) {
            try {
                resource.close();
            } catch (Exception e) {
                if (first != null) {
                    first.addSuppressed(e);
                } else {
                    first = e instanceof WeirException explained
                            ? explained
                            : new WeirException("Closing failed: " + e, e);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
