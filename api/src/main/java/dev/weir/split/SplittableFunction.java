package dev.weir.split;

import dev.weir.function.Lifecycle;
import dev.weir.function.Output;
import java.io.Serializable;
import java.util.List;

/**
 * Does one element's work in pieces, which Weir commits as it goes, shares among workers and resumes after a crash.
 *
 * <p>It has no state or timers, since the pieces of one element run at the same time in different places. Like a
 * stateless function it is one object that all workers call at once.
 *
 * @param <T> the elements
 * @param <R> a description of work, such as an {@link OffsetRange}
 * @param <O> the results
 */
public abstract class SplittableFunction<T, R extends Restriction<R>, O> implements Lifecycle, Serializable {
    protected SplittableFunction() {}

    /** All of an element's work. */
    public abstract R restrictionOf(T element) throws Exception;

    /** Divides the work before any is done, usually by {@link Restriction#split}. By default it starts as one piece. */
    public List<R> split(T element, R restriction) throws Exception {
        return List.of(restriction);
    }

    /**
     * Works through {@code tracker.restriction()}: claims a position, emits its results, and so on, and returns as soon
     * as a claim is refused. It is called again for whatever is left. To return with work unclaimed, it must call
     * {@link Tracker#resumeAfter}.
     */
    public abstract void process(T element, Tracker<R> tracker, Output<O> out) throws Exception;
}
