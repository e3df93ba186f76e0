package dev.weir.spi;

/** Handles one event of a keyed step, with the state already pointing at its key. */
@FunctionalInterface
public interface EventHandler {
    /** @param input which of the step's inputs the event came by, from 0 */
    void onEvent(int input, Object key, Object event) throws Exception;
}
