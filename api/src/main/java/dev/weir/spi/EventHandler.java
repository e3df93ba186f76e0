package dev.weir.spi;

/** Handles one event of a keyed step, with the state already pointing at its key. */
@FunctionalInterface
public interface EventHandler {
    /** @param input which of the step's inputs the event came by, from 0 */
    void onEvent(int input, Object key, Object event) throws Exception;

    /**
     * Deals with an event of the commonest kind, in so little code that the JIT inlines it into the step's loop.
     *
     * @return false, with nothing done, if the event is for {@link #onEvent}
     */
    default boolean takeQuickly(int input, Object event) throws Exception {
        return false;
    }
}
