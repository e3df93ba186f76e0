package dev.weir.flink.state;

import dev.weir.core.keyed.Declarations;
import java.io.IOError;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.jspecify.annotations.Nullable;

/** The key at which the tables of one subtask point. */
public final class Cursor {
    /** A call into Flink's state. */
    @FunctionalInterface
    interface Access<T> {
        T run() throws Exception;
    }

    final KeyedStateBackend<Object> backend;

    /** Changes with the key, and so tells a table that what it has at hand is another's. */
    long visit;

    private final Keys keys;
    private final List<Runnable> writeBacks = new ArrayList<>();
    private @Nullable Object wrapped;
    private @Nullable Spelling spelling;

    public Cursor(KeyedStateBackend<Object> backend, Keys keys) {
        this.backend = backend;
        this.keys = keys;
    }

    void keep(Spelling newSpelling) {
        spelling = newSpelling;
    }

    public void select(Object key) {
        selectWrapped(keys.wrap(key));
    }

    void selectWrapped(Object key) {
        leave();
        wrapped = key;
        backend.setCurrentKey(key);
    }

    /** Ends the calls for a key. Flink may take a snapshot only after this. */
    public void leave() {
        if (spelling != null && wrapped != null) {
            spelling.settle(this::key);
        }
        if (!writeBacks.isEmpty()) {
            writeBacks.forEach(Runnable::run);
            writeBacks.clear();
        }
        wrapped = null;
        visit++;
    }

    /** The hash by which Flink finds a key's group. */
    public int hashOf(Object key) {
        return keys.hash(key);
    }

    public boolean isSelected() {
        return wrapped != null;
    }

    public Object key() {
        Object first = spelling == null ? null : spelling.get();
        return first == null ? keys.unwrap(wrapped()) : first;
    }

    Object wrapped() {
        if (wrapped == null) {
            throw Declarations.outsideCall();
        }
        return wrapped;
    }

    /** Refuses the use of a table while no key is selected. */
    void requireKey() {
        Object unused = wrapped();
    }

    Object unwrap(Object key) {
        return keys.unwrap(key);
    }

    void beforeLeaving(Runnable writeBack) {
        writeBacks.add(writeBack);
    }

    /** Whether the backend holds objects, which may be changed in place and are restored without their classes. */
    boolean holdsObjects() {
        return backend.getBackendTypeIdentifier().equals("hashmap");
    }

    /** Selects, in turn, each key that has rows in one of the tables. The action may change them. */
    public void forEachKey(List<String> tables, Runnable action) {
        leave();
        if (tables.isEmpty()) {
            return;
        }
        try (Stream<Object> found = backend.getKeys(tables, VoidNamespace.INSTANCE)) {
            // RocksDB shows the keys as they were. The heap's maps must not change while they are walked.
            Iterator<Object> all = holdsObjects() ? found.toList().iterator() : found.iterator();
            while (all.hasNext()) {
                selectWrapped(all.next());
                action.run();
            }
        }
        leave();
    }

    <S extends State> S open(StateDescriptor<S, ?> descriptor) {
        return access(() ->
                backend.getPartitionedState(VoidNamespace.INSTANCE, VoidNamespaceSerializer.INSTANCE, descriptor));
    }

    static <T> T access(Access<T> access) {
        try {
            return access.run();
        } catch (Exception cause) {
            throw broken(cause);
        }
    }

    /** An error, so that a failing disk is not taken for a bad record and set aside. */
    static IOError broken(Exception cause) {
        return new IOError(cause);
    }
}
