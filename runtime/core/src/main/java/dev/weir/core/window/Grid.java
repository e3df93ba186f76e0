package dev.weir.core.window;

/**
 * Windows whose bounds do not depend on the events. A window is named by its end. A pane is the stretch between two
 * neighbouring bounds, so all times in it belong to the same windows. One thread at a time uses an instance.
 */
public interface Grid {
    /** The least end after {@code time}, which is that of the first window to hold it. */
    long firstEnd(long time);

    /** The end of the last window that holds {@code time}. */
    long lastEnd(long time);

    long startOf(long end);

    long paneStart(long time);

    long paneEnd(long time);
}
