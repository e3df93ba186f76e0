package dev.weir.core.operator;

import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** What the runner gives one worker's instance of a step. */
public interface StepContext {
    /** The name of a step's main output. */
    String MAIN = "";

    /** Where the elements of an output go. One that nothing reads discards them. */
    Receiver output(String name);

    /** Whether anything reads an output other than the main one. */
    boolean hasSideOutputs();

    /** Makes an instance of this step's own copy of a class; see {@link dev.weir.spi.ClassCopies}. */
    <T> T copyOf(Class<T> supertype, MethodHandles.Lookup template, @Nullable Object... arguments);

    /** The time of the element being handled, on a stream that has timestamps. */
    long timestamp();

    /** Whether the run goes on after a failing call, which must then leave no trace. */
    boolean setsAside();

    /** Reports that the call for {@code element} threw. Returns if it was set aside, and throws if the run stops. */
    void fail(@Nullable Object element, Throwable cause);

    /** Like {@link #fail}, for an element that has left no trace in this step, and so can be given to it again. */
    default void refuse(Arrival arrival, Throwable cause) {
        fail(arrival.element(), cause);
    }
}
