package dev.weir.host;

import java.util.Map;
import java.util.Set;

/** All states of a job as one commit left them. Taking it does not pause the job; close it to let go of that commit. */
public interface Snapshot extends AutoCloseable {
    Set<String> stateNames();

    /** Reads a whole state into memory. Its values are those of {@link StateView}. */
    <K, V> Map<K, V> state(String name);

    @Override
    void close();
}
