package dev.weir.engine;

import dev.weir.Job;
import dev.weir.engine.host.Desk;
import dev.weir.host.Input;
import dev.weir.host.Sender;
import dev.weir.host.Snapshot;
import dev.weir.host.StateInfo;
import dev.weir.host.StateView;
import java.nio.file.Path;
import java.util.List;

/** The half of a job that the application talks to, whether it is running or not. */
abstract class HostedJob implements Job {
    private final Desk desk;
    private final Path stateFolder;

    HostedJob(Desk desk, Path stateFolder) {
        this.desk = desk;
        this.stateFolder = stateFolder;
    }

    @Override
    public final List<Input<?, ?>> inputs() {
        return desk.inputs();
    }

    @Override
    public final <I, R> Sender<I, R> input(Input<I, R> input) {
        return desk.input(input);
    }

    @Override
    public final Sender<Object, Object> input(String name) {
        return desk.input(name);
    }

    @Override
    public final <K, V> StateView<K, V> state(String name) {
        return desk.state(name);
    }

    @Override
    public final List<StateInfo> states() {
        return desk.states();
    }

    @Override
    public final Path stateFolder() {
        return stateFolder;
    }

    @Override
    public final Snapshot snapshot() {
        return desk.snapshot();
    }
}
