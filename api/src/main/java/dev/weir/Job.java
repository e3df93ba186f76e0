package dev.weir;

import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.host.Snapshot;
import dev.weir.host.StateInfo;
import dev.weir.host.StateView;
import java.nio.file.Path;
import java.util.List;

/** A running pipeline. Any thread may call it. */
public interface Job extends AutoCloseable {
    /**
     * Waits until the run has finished or was stopped.
     *
     * @throws dev.weir.error.WeirException if it failed; its last commit is whole, and the next run resumes there
     */
    Summary await() throws InterruptedException;

    /** The run so far. */
    Summary summary();

    /** The same in detail, step by step. It never waits for the job, and so answers also when that is stuck. */
    JobStatus status();

    /**
     * Stops reading until {@link #resume}, and returns at once. What was read is processed and committed, timers on the
     * wall clock fire, and state can be read. Events that are sent meanwhile wait. A pause ends with {@link #finish} and
     * {@link #close}, and does not outlast the run.
     */
    void pause();

    void resume();

    /** The inputs that the pipeline reads, in the order declared. */
    List<Input<?, ?>> inputs();

    /** The way to send events to one of the pipeline's inputs. */
    <I, R> Sender<I, R> input(Input<I, R> input);

    /** The same by name alone. Events are then checked against the input's type as they are sent. */
    Sender<Object, Object> input(String name);

    /**
     * A state by the name of its table: that of a {@code count} or {@code fold}, or {@code <step>_<name>} for a
     * function's. The type arguments are taken on trust, but keys are checked.
     */
    <K, V> StateView<K, V> state(String name);

    /** The states that {@link #state} knows, by name. */
    List<StateInfo> states();

    /** Where the state is kept, as its {@link Options} name it. */
    Path stateFolder();

    /** All states as of the last commit. It can be taken after the job has ended, too. */
    Snapshot snapshot();

    /**
     * Stops reading and ends event time, as the end of a bounded input does: timers fire and final results are
     * written. Events already sent count as read. Returns at once. The state then counts as finished.
     */
    void finish();

    /**
     * Commits what was read or sent, delivers it and stops. Timers and windows stay open for the next run. After
     * {@link #finish}, it waits for the run to finish instead. Throws the run's failure, unless {@link #await} already
     * has. Called by one of the job's own functions or sinks, it asks for the stop and returns at once.
     *
     * <p>It does not wait out an outage. The run then stops at its last commit, {@link Summary#outage} says why, and
     * the next run delivers what is owed.
     */
    @Override
    void close();
}
