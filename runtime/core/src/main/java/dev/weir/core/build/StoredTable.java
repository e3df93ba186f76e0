package dev.weir.core.build;

import dev.weir.core.infer.InferredType;
import dev.weir.core.keyed.LiveTable;
import dev.weir.core.operator.KeyedStep;
import dev.weir.core.plan.Port;
import dev.weir.core.plan.StateSpec;
import dev.weir.stream.Change;
import dev.weir.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;

/** The step that keeps a keyed state, while its pipeline is being defined. All views of the state share it. */
final class StoredTable {
    final PlanDraft draft;
    private final Flow results;
    private final Function<LiveTable, KeyedStep> stepOf;
    private LiveTable table;
    private String valueColumn = StateSpec.DEFAULT_COLUMN;

    /**
     * @param results the main output of the step
     * @param stepOf makes that step again, when a snapshot is asked for that needs a timer
     */
    StoredTable(PlanDraft draft, LiveTable table, Flow results, Function<LiveTable, KeyedStep> stepOf) {
        this.draft = draft;
        this.table = table;
        this.results = results;
        this.stepOf = stepOf;
    }

    /** Adds the step, with one input. */
    static StoredTable add(
            PlanDraft draft,
            LiveTable table,
            Flow input,
            Function<LiveTable, KeyedStep> stepOf,
            List<Serializable> functions) {
        KeyedStep step = PlanDraft.within(table.name(), () -> stepOf.apply(table));
        int node = draft.addKeyed(table.name(), List.of(input), step, functions);
        return new StoredTable(draft, table, input.throughKeyed(node, InferredType.of(table.type())), stepOf);
    }

    String name() {
        return table.name();
    }

    DataType<?> type() {
        return table.type();
    }

    @SuppressWarnings("unchecked")
    DataType<Object> keyType() {
        return (DataType<Object>) results.requireKeyType();
    }

    Port port() {
        return results.ports().get(0);
    }

    /** Names the column that holds a scalar value. */
    StoredTable withValueColumn(String column) {
        draft.nameValueColumn(port().node(), column);
        valueColumn = column;
        return this;
    }

    String valueColumn() {
        return valueColumn;
    }

    Flow values(String output) {
        return results.output(output, table.type());
    }

    Flow changes(String output) {
        return results.output(output, DataType.generic(Change.class, table.type()));
    }

    /** Its elements are {@link dev.weir.core.keyed.RoundValue}s, which must be unwrapped before a keyed step. */
    Flow every(long periodMillis) {
        table = table.withPeriod(periodMillis);
        draft.replaceStep(port().node(), stepOf.apply(table));
        return values(LiveTable.every(periodMillis));
    }
}
