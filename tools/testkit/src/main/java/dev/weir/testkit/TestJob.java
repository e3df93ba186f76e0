package dev.weir.testkit;

import dev.weir.Dataflow;
import dev.weir.Summary;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/**
 * A pipeline that moves only when its test calls. Each call returns once its effects are committed and delivered, and
 * throws the run's failure if one happens meanwhile. After a failure, {@link #crash} and {@link #restartWith} resume
 * from the last commit.
 */
public interface TestJob extends TestView, AutoCloseable {
    /** Appends elements to a source, or sends them to an input. If one does not fit the source's type, none is sent. */
    TestJob sendAll(String source, List<?> elements);

    default TestJob send(String source, Object... elements) {
        return sendAll(source, Arrays.asList(elements));
    }

    /** Sends as an application does, whatever restarts come between. A call returns once its future is complete. */
    <I, R> Sender<I, R> input(Input<I, R> input);

    /** Raises a source's watermark. Timestamps raise it too, as they do in production. */
    TestJob advanceWatermark(String source, long millis);

    default TestJob advanceWatermark(String source, Instant time) {
        return advanceWatermark(source, time.toEpochMilli());
    }

    /** Moves the wall clock, in one jump. A move by zero lets the job notice futures that the test has completed. */
    TestJob advanceClock(Duration time);

    /** The wall clock, which starts at 2030-01-01T00:00:00Z. */
    Instant now();

    /** Kills the job and restores it, perhaps with another worker count and other batch sizes. */
    TestJob crash();

    /** Stops the job, and resumes its state with another pipeline. */
    TestJob restartWith(Dataflow changed);

    /** Ends one source. */
    TestJob end(String source);

    /**
     * Ends all input and runs to the finish. If that has to wait for the wall clock, as for a retry, the clock is moved.
     */
    TestJob end();

    /** What a sink has been given since this was last asked. */
    <T> List<T> takeOutput(String sink);

    /** The job so far. Its counts add up over crashes and restarts. */
    Summary summary();

    /** Stops the job, as {@link dev.weir.Job#close} does. Its output and state can still be read. */
    @Override
    void close();
}
