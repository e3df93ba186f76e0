package dev.weir.flink.state;

import static java.util.Objects.requireNonNull;

import dev.weir.core.operator.Alarm;
import dev.weir.core.operator.Tables;
import dev.weir.core.operator.Timeline;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.upgrade.UpgradeRules;
import dev.weir.error.PipelineException;
import dev.weir.state.MapState;
import dev.weir.state.TimeDomain;
import dev.weir.state.ValueState;
import dev.weir.store.StoredRow;
import dev.weir.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.jspecify.annotations.Nullable;

/** One subtask's share of a keyed step's tables, and its copies of those that the step peeks at. */
@SuppressWarnings("unchecked") // the plan has matched the types
public final class Shard implements Tables {
    private static final String COPY_PREFIX = "weir_copy_";

    private final Cursor cursor;
    private final Agenda eventTimers;
    private final Agenda processingTimers;
    private final Agenda holds;
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final List<String> keyedTables = new ArrayList<>();

    private final List<Table> valueTables = new ArrayList<>();
    private final List<Table> broadcastTables = new ArrayList<>();
    private final Map<String, Function<String, Table>> openers = new HashMap<>();
    private final UpgradeRules rules;
    private final OperatorStateStore store;
    private final @Nullable Spelling spelling;

    public Shard(
            String step,
            DataType<?> keyType,
            List<StateSpec> states,
            UpgradeRules rules,
            KeyedStateBackend<Object> backend,
            OperatorStateStore store) {
        this.rules = rules;
        this.store = store;
        this.cursor = new Cursor(backend, new Keys(keyType));
        this.eventTimers = new Agenda(cursor, false);
        this.processingTimers = new Agenda(cursor, false);
        this.holds = new Agenda(cursor, true);
        List<Table> own = new ArrayList<>();
        for (StateSpec spec : states) {
            boolean isShared = spec.kind() == StateSpec.Kind.BROADCAST;
            Table table = declare(spec.table(), spec, step, isShared);
            (isShared ? broadcastTables : own).add(table);
        }
        own.forEach(table -> keyedTables.add(table.name()));
        own.stream().filter(table -> !(table instanceof TimerTable)).forEach(valueTables::add);
        this.spelling = NormalForm.matters(keyType)
                ? new Spelling(cursor, new Column(step, keyType, rules, List.of(step)), own)
                : null;
        cursor.keep(spelling);
    }

    public static String copyNameOf(String original) {
        return COPY_PREFIX + original;
    }

    /** Empty unless the table is a copy. */
    public static Optional<String> originalOf(String table) {
        return Optional.of(table)
                .filter(name -> name.startsWith(COPY_PREFIX))
                .map(name -> name.substring(COPY_PREFIX.length()));
    }

    /** Opens the copy of another step's table. */
    public Table openCopy(StateSpec original) {
        return declare(copyNameOf(original.table()), original, original.table(), false);
    }

    public Table copyOf(String original) {
        return table(copyNameOf(original));
    }

    private Table declare(String name, StateSpec spec, String step, boolean isShared) {
        Column column = new Column(name, spec.valueType(), rules, List.of(spec.table(), step));
        Function<String, Table> opener = state -> isShared
                ? MapTable.broadcast(store, requireNonNull(spec.subKeyType()), column.named(state))
                : open(spec, column.named(state));
        openers.put(name, opener);
        tables.put(name, opener.apply(name));
        return table(name);
    }

    private Table open(StateSpec spec, Column column) {
        return switch (spec.kind()) {
            case VALUE ->
                cursor.holdsObjects() && column.type.equals(DataType.LONG)
                        ? new LongTable(cursor, column)
                        : new ValueTable(cursor, column);
            case MAP, BROADCAST -> MapTable.keyed(cursor, requireNonNull(spec.subKeyType()), column);
            case LIST, TIMELINE -> new TimelineTable(cursor, column, !DataType.LONG.equals(spec.subKeyType()));
            case EVENT_TIMER -> new TimerTable(cursor, column.table, eventTimers, holds);
            case PROCESSING_TIMER -> new TimerTable(cursor, column.table, processingTimers, holds);
        };
    }

    /**
     * Makes restored rows ready for use, once the operator has declared its timers.
     *
     * @param kept for each table that the last run kept, its name then. Flink never forgets one, so any other may hold stale rows.
     */
    public void restored(Map<String, String> kept) {
        // A key whose rows have yet to move here must not seem to have none.
        cursor.keep(null);
        for (Table table : tables.values()) {
            boolean stays = table.name().equals(kept.get(table.name()));
            if (!stays || cursor.holdsObjects() || isBroadcast(table.name())) {
                forEachKeyOf(table.name(), table, () -> restore(table, stays));
            }
        }
        tables.values().forEach(table -> takeOver(kept.getOrDefault(table.name(), table.name()), table));
        List.of(eventTimers, processingTimers, holds).forEach(Agenda::rebuild);
        cursor.keep(spelling);
    }

    /** The same, where the last run kept all the tables by the names that they have. */
    public void restored() {
        restored(tables.keySet().stream().collect(Collectors.toMap(name -> name, name -> name)));
    }

    /** Forgets how those keys were written whose only rows were in tables that are dropped. Leaving a key sees to that. */
    public void forgetDroppedKeys() {
        if (spelling != null) {
            cursor.forEachKey(List.of(Spelling.STATE), () -> {});
        }
    }

    /** Flink cannot rename a state, so its rows move. */
    private void takeOver(String formerName, Table table) {
        if (!formerName.equals(table.name())) {
            Table former = requireNonNull(openers.get(table.name())).apply(formerName);
            forEachKeyOf(formerName, table, () -> {
                former.revive();
                former.forEachRow(table::apply);
                former.apply(null, null);
            });
        }
    }

    /** Acts at each key of a Flink state that serves a table; once, if all keys share the table. */
    private void forEachKeyOf(String state, Table table, Runnable action) {
        if (broadcastTables.contains(table)) {
            action.run();
        } else {
            cursor.forEachKey(List.of(state), action);
        }
    }

    private static void restore(Table table, boolean kept) {
        if (kept || table instanceof TimerTable) {
            table.revive();
        }
        if (!kept) {
            table.apply(null, null);
        }
    }

    public Cursor cursor() {
        return cursor;
    }

    public List<String> tableNames() {
        return List.copyOf(tables.keySet());
    }

    /** Whether a table holds nothing that cannot be made again, so that it may go when it is no longer declared. */
    public static boolean isDispensable(String table) {
        return StateSpec.isUpkeep(table) || table.startsWith(COPY_PREFIX);
    }

    public Table table(String name) {
        Table table = tables.get(name);
        if (table == null) {
            throw new PipelineException("The state '" + name + "' must be declared in every instance of its step.");
        }
        return table;
    }

    public boolean isBroadcast(String table) {
        return broadcastTables.contains(table(table));
    }

    public Agenda timers(TimeDomain domain) {
        return domain == TimeDomain.EVENT_TIME ? eventTimers : processingTimers;
    }

    public Agenda holds() {
        return holds;
    }

    /** Whether the selected key has a row in any table that is not a timer's. */
    public boolean holdsValues() {
        return valueTables.stream().anyMatch(table -> !table.isEmpty());
    }

    public boolean hasRowsIn(String table) {
        return cursor.hasKeysIn(table);
    }

    /** Selects, in turn, each key that holds state of the step's own. */
    public void forEachKey(Runnable action) {
        cursor.forEachKey(keyedTables, action);
    }

    /** Shows a table's rows in the pipeline's own classes. Those of a broadcast table have the key 0. */
    public void forEachRow(String name, Consumer<StoredRow> rows) {
        Table table = table(name);
        if (isBroadcast(name)) {
            table.forEachRow((subKey, value) -> rows.accept(new StoredRow(0, subKey, requireNonNull(value))));
            return;
        }
        cursor.forEachKey(
                List.of(name),
                () -> table.forEachRow(
                        (subKey, value) -> rows.accept(new StoredRow(cursor.key(), subKey, requireNonNull(value)))));
    }

    /** Ends a run of calls. */
    public void rest() {
        eventTimers.dropLeftOvers();
        processingTimers.dropLeftOvers();
        holds.dropLeftOvers();
        cursor.rest();
    }

    @Override
    public <T> ValueState<T> value(String table, DataType<T> type) {
        return (ValueState<T>) table(table);
    }

    @Override
    public <K, V> MapState<K, V> map(String table, DataType<K> keyType, DataType<V> valueType) {
        return (MapState<K, V>) table(table);
    }

    @Override
    public <V> Timeline<V> timeline(String table, Timeline.Layout layout, DataType<V> type) {
        return (Timeline<V>) table(table);
    }

    @Override
    public Alarm timer(String table, TimeDomain domain, Runnable callback) {
        TimerTable timer = (TimerTable) table(table);
        timer.declare(callback);
        return timer;
    }

    @Override
    public <K, V> MapState<K, V> broadcast(String table, DataType<K> keyType, DataType<V> valueType) {
        return (MapState<K, V>) table(table);
    }
}
