package dev.weir.flink.task;

import dev.weir.connector.RefusalException;
import dev.weir.core.outage.Outages;
import dev.weir.core.run.Closing;
import dev.weir.error.RecordException;
import dev.weir.error.WeirException;
import dev.weir.flink.wire.Parcel;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.runtime.execution.CancelTaskException;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.function.ThrowingRunnable;

/** The base of Weir's operators. They read and write only parcels, and leave Flink's watermarks and key selection unused. */
public abstract class WeirOperator<T> extends AbstractStreamOperator<Parcel>
        implements OneInputStreamOperator<T, Parcel> {
    protected final Setting setting;
    protected final MailboxExecutor mailbox;
    protected final Outages outages = new Outages();

    private final ArrayDeque<AutoCloseable> owned = new ArrayDeque<>(List.<AutoCloseable>of(super::close));

    private String formerName = "";

    protected WeirOperator(StreamOperatorParameters<Parcel> parameters, Setting setting) {
        super(parameters);
        this.setting = setting;
        this.mailbox = parameters.getMailboxExecutor();
    }

    /** The user's name for its source, step or sink. */
    public abstract String name();

    /** Its name in the checkpoint that it starts from. */
    protected final String formerName() {
        return formerName;
    }

    /** Declares its state, takes up what was restored, and acquires what it needs. */
    protected abstract void start(StateInitializationContext context) throws Exception;

    protected abstract void take(T element) throws Exception;

    /** Puts in Flink's state what is not there yet. */
    protected abstract void save(long checkpoint) throws Exception;

    /** Comes last before Flink takes its snapshot. */
    protected void flushKeyedState() {}

    /** Brings its part of the {@link Total}s up to date, at each checkpoint. */
    protected void publishTotals() throws IOException {}

    protected final void publish(Total total, long value) {
        LongCounter counter = getRuntimeContext().getLongCounter(total.accumulator);
        counter.add(value - counter.getLocalValuePrimitive());
    }

    public final int lane() {
        return getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    }

    public final int lanes() {
        return getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
    }

    /** The number of key groups. */
    public final int keyGroups() {
        return getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
    }

    public final MailboxExecutor mailbox() {
        return mailbox;
    }

    @Override
    public final void initializeState(StateInitializationContext context) throws Exception {
        guarded(() -> Preconditions.check(getContainingTask().getJobConfiguration()));
        ThrowingRunnable<Exception> starting = () -> {
            formerName = Layout.of(setting.plan(), name()).keepIn(context.getOperatorStateStore(), lane() == 0);
            start(context);
        };
        if (getRuntimeContext().getTaskInfo().getAttemptNumber() == 0) {
            guarded(starting);
        } else {
            // The job has started before, so an obstacle may pass: a server is down, or a lock is still held.
            starting.run();
        }
    }

    @Override
    public void open() throws Exception {
        outages.bePatient();
        setting.opened(this);
    }

    @Override
    public final void processElement(StreamRecord<T> record) throws Exception {
        guarded(() -> take(record.getValue()));
    }

    @Override
    public final void snapshotState(StateSnapshotContext context) throws Exception {
        save(context.getCheckpointId());
        publishTotals();
        setting.checkpointed(this, context.getCheckpointId());
        flushKeyedState();
    }

    @Override
    public final boolean hasKeyContext1() {
        return false;
    }

    @Override
    @SuppressWarnings("rawtypes")
    public final void setKeyContextElement1(StreamRecord record) {}

    /** Has something closed with the operator, before all that it owned earlier. */
    public final <C extends AutoCloseable> C own(C resource) {
        owned.push(resource);
        return resource;
    }

    @Override
    public final void close() {
        Closing.all(owned);
    }

    /** Makes a call to a server until it meets no outage, or Flink cancels the task. */
    public final void outlast(String who, Outages.Exchange exchange) throws IOException {
        outages.outlast(who, () -> {
            if (getContainingTask().isCanceled()) {
                throw new CancelTaskException();
            }
            exchange.run();
        });
    }

    /** A bad record or a refusal would only come again, so it fails the job for good. What is due to I/O may pass. */
    protected static void guarded(ThrowingRunnable<Exception> work) throws Exception {
        try {
            work.run();
        } catch (WeirException failure) {
            boolean mayPass = !(failure instanceof RecordException || failure.getCause() instanceof RefusalException)
                    && ExceptionUtils.findThrowable(failure, IOException.class).isPresent();
            throw mayPass ? failure : new SuppressRestartsException(failure);
        }
    }
}
