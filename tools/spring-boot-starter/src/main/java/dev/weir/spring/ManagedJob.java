package dev.weir.spring;

import static java.util.Objects.requireNonNull;

import dev.weir.Job;
import dev.weir.JobStatus;
import dev.weir.Summary;
import dev.weir.error.WeirException;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.host.Snapshot;
import dev.weir.host.StateInfo;
import dev.weir.host.StateView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.TargetSource;
import org.springframework.aop.framework.ProxyFactory;

/**
 * The {@link Job} that beans are given. It exists before the real one, which needs those beans. Senders and views can be
 * taken from it at any time, and find their job when they are used.
 */
final class ManagedJob implements Job {
    private final List<Consumer<Job>> awaitingStart = new ArrayList<>();
    private volatile @Nullable Job current;

    void attach(Job job) {
        List<Consumer<Job>> actions;
        synchronized (this) {
            current = job;
            actions = List.copyOf(awaitingStart);
            awaitingStart.clear();
        }
        actions.forEach(action -> action.accept(job));
    }

    /** Runs an action as the job starts, or at once if it has. */
    void onceStarted(Consumer<Job> action) {
        synchronized (this) {
            if (current == null) {
                awaitingStart.add(action);
                return;
            }
        }
        action.accept(started());
    }

    boolean hasStarted() {
        return current != null;
    }

    Job started() {
        Job job = current;
        if (job == null) {
            throw new WeirException("The job has not started. It starts once all beans are made, and never in a"
                    + " companion. A constructor may keep job.input(...) and job.state(...), but not yet use them.");
        }
        return job;
    }

    /** The look-up is tried at the start, so that a wrong name stops the application before it serves. */
    @SuppressWarnings("unchecked")
    private <T> T handle(Class<? super T> type, Function<Job, T> lookUp) {
        onceStarted(job -> requireNonNull(lookUp.apply(job)));
        return (T) ProxyFactory.getProxy(type, new TargetSource() {
            @Override
            public Class<?> getTargetClass() {
                return type;
            }

            @Override
            public Object getTarget() {
                return lookUp.apply(started());
            }
        });
    }

    @Override
    public <I, R> Sender<I, R> input(Input<I, R> input) {
        return handle(Sender.class, job -> job.input(input));
    }

    @Override
    public Sender<Object, Object> input(String name) {
        return handle(Sender.class, job -> job.input(name));
    }

    @Override
    public <K, V> StateView<K, V> state(String name) {
        return handle(StateView.class, job -> job.<K, V>state(name));
    }

    @Override
    public Summary await() throws InterruptedException {
        return started().await();
    }

    @Override
    public Summary summary() {
        return started().summary();
    }

    @Override
    public JobStatus status() {
        return started().status();
    }

    @Override
    public void pause() {
        started().pause();
    }

    @Override
    public void resume() {
        started().resume();
    }

    @Override
    public List<Input<?, ?>> inputs() {
        return started().inputs();
    }

    @Override
    public List<StateInfo> states() {
        return started().states();
    }

    @Override
    public Path stateFolder() {
        return started().stateFolder();
    }

    @Override
    public Snapshot snapshot() {
        return started().snapshot();
    }

    @Override
    public void finish() {
        started().finish();
    }

    @Override
    public void close() {
        if (hasStarted()) {
            started().close();
        }
    }
}
