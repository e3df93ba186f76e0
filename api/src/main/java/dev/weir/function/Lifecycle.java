package dev.weir.function;

/**
 * Any function may implement this to acquire and release what it cannot carry, such as a client. A stateless function
 * is one object that all workers of a process call at once, and is opened once. A stateful function has an instance
 * per worker, and each is opened.
 */
public interface Lifecycle {
    /** Called before the first event. */
    default void open(FunctionContext context) throws Exception {}

    /** Called after the last event, whether the run finished, stopped or failed. */
    default void close() throws Exception {}
}
