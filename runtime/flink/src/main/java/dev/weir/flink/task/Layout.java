package dev.weir.flink.task;

import dev.weir.core.plan.Mirror;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.Plan;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.run.Rejection;
import dev.weir.core.source.Feed;
import dev.weir.error.WeirException;
import dev.weir.flink.state.Notes;
import dev.weir.type.DataType;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.state.OperatorStateStore;

/**
 * What an operator says of itself in each checkpoint, so that its state can be read without the pipeline.
 *
 * @param tables those of a keyed step, or the one of rejected records; for a source, one that describes its splits
 */
public record Layout(String name, Role role, List<Entry> tables) {
    /** The Flink state that holds the version of all that the operator keeps. */
    public static final String FORMAT = "weir_format";

    private static final String STATE = "weir_layout";
    private static final int VERSION = 1;

    public enum Role {
        SOURCE,
        STEP,
        SINK,
        REJECTED
    }

    /**
     * A table, with its schemas as text.
     *
     * @param linked see {@link Mirror#linkedTo}
     */
    public record Entry(
            String name,
            StateSpec.Kind kind,
            String key,
            Optional<String> subKey,
            String value,
            String valueColumn,
            List<String> linked) {
        static Entry of(StateSpec state, DataType<?> key, List<String> linked) {
            return new Entry(
                    state.table(),
                    state.kind(),
                    textOf(key),
                    Optional.ofNullable(state.subKeyType()).map(Entry::textOf),
                    textOf(state.valueType()),
                    state.valueColumn(),
                    linked);
        }

        private static Entry ofValues(String name, DataType<?> key, DataType<?> value) {
            return of(new StateSpec(name, StateSpec.Kind.VALUE, null, value), key, List.of());
        }

        private static String textOf(DataType<?> type) {
            return type.schema().toString();
        }
    }

    static Layout of(Plan plan, String operator) {
        if (operator.equals(Rejection.TABLE)) {
            Entry table = Entry.ofValues(operator, DataType.of(Rejection.Id.class), DataType.of(Rejection.class));
            return new Layout(operator, Role.REJECTED, List.of(table));
        }
        for (Node node : plan.nodes()) {
            if (node instanceof Node.Read read && read.name().equals(operator)) {
                return new Layout(
                        operator,
                        Role.SOURCE,
                        List.of(Entry.ofValues(operator, DataType.STRING, Feed.progressType(read))));
            } else if (node instanceof Node.Keyed step && step.name().equals(operator)) {
                List<Mirror> mirrors = Mirror.allIn(plan);
                return new Layout(
                        operator,
                        Role.STEP,
                        step.states().stream()
                                .map(state -> Entry.of(state, step.keyType(), Mirror.linkedTo(step, state, mirrors)))
                                .toList());
            }
        }
        return new Layout(operator, Role.SINK, List.of());
    }

    /** That of the operator which left this state. Refuses another version. */
    public static Layout restoredFrom(OperatorStateStore store) throws Exception {
        Notes<Integer> unused = versionsIn(store);
        return Notes.of(store, STATE, Layout.class).restored().get(0);
    }

    /**
     * Takes the place of the last run's, and refuses state of another version.
     *
     * @param speaks whether this is the one subtask that notes it for all
     * @return the name that the operator had then
     */
    public String keepIn(OperatorStateStore store, boolean speaks) throws Exception {
        versionsIn(store).save(speaks ? List.of(VERSION) : List.of());
        Notes<Layout> layouts = Notes.of(store, STATE, Layout.class);
        Layout last = layouts.restored().stream().findAny().orElse(this);
        layouts.save(speaks ? List.of(this) : List.of());
        return last.name;
    }

    private static Notes<Integer> versionsIn(OperatorStateStore store) throws Exception {
        Notes<Integer> versions = Notes.of(store, FORMAT, Integer.class);
        for (int version : versions.restored()) {
            if (version != VERSION) {
                throw new WeirException("The savepoint holds Weir's state in format version " + version
                        + ", and this release reads version " + VERSION + ". Use a newer release.");
            }
        }
        return versions;
    }
}
