package dev.weir.move;

import static java.util.Objects.requireNonNull;

import dev.weir.admin.StateEditor;
import dev.weir.connector.Delivery;
import dev.weir.core.operator.Time;
import dev.weir.core.run.Closing;
import dev.weir.core.upgrade.UpgradeRules;
import dev.weir.engine.catalog.Catalog;
import dev.weir.engine.commit.Account;
import dev.weir.engine.commit.Owner;
import dev.weir.engine.commit.Run;
import dev.weir.engine.commit.SystemTable;
import dev.weir.engine.run.StageProgress;
import dev.weir.engine.state.KeyGroups;
import dev.weir.error.WeirException;
import dev.weir.flink.sink.Ledger;
import dev.weir.flink.sink.RejectedOperator;
import dev.weir.flink.stage.Memo;
import dev.weir.flink.stage.SourceStage;
import dev.weir.flink.state.Notes;
import dev.weir.flink.state.Shard;
import dev.weir.flink.task.Layout;
import dev.weir.store.StoredRow;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.OperatorStateBackend;

/** Gathers what Flink's operators left, and makes the tables of a state folder of it. */
final class Arrival implements AutoCloseable {
    private final UUID history = UUID.randomUUID();
    private final Map<Table, SpooledTable> tables = new LinkedHashMap<>();
    private final Map<String, Owner> owners = new LinkedHashMap<>();
    private final Map<String, Account> accounts = new LinkedHashMap<>();
    private final Map<String, Long> sources = new LinkedHashMap<>();
    private final Map<String, StageProgress> steps = new LinkedHashMap<>();

    /** The stages whose end has reached a later one. */
    private final Set<String> ended = new HashSet<>();

    private long epoch;

    void take(SavedOperator operator) throws Exception {
        try (OperatorStateBackend store = operator.openStore()) {
            Layout layout = Layout.restoredFrom(store);
            switch (layout.role()) {
                case SOURCE -> takeSource(layout, store);
                case STEP -> takeStep(layout, operator, store);
                case SINK ->
                    Notes.of(store, Ledger.STATE, Ledger.class)
                            .restored()
                            .forEach(ledger -> takeLedger(layout.name(), ledger));
                case REJECTED -> takeRejected(layout, operator, store);
            }
        }
    }

    private void takeSource(Layout layout, OperatorStateStore store) throws Exception {
        SpooledTable splits = open(Shapes.systemTableOf(
                Catalog.SOURCE_PREFIX + layout.name(), layout.tables().get(0)));
        for (Row bookmark : Shapes.bookmarksIn(store, splits.table).restored()) {
            splits.add(new StoredRow(requireNonNull(bookmark.get(0)), null, requireNonNull(bookmark.get(1))));
        }
        sources.put(
                layout.name(),
                Collections.min(
                        Notes.of(store, SourceStage.WATERMARKS, Long.class).restored()));
    }

    private void takeStep(Layout layout, SavedOperator operator, OperatorStateStore store) throws Exception {
        Memo memo =
                Memo.merge(Notes.of(store, Memo.STATE, Memo.class).restored()).orElseThrow();
        int visitedThere = BitSet.valueOf(memo.visitedGroups()).cardinality();
        if (visitedThere > 0 && visitedThere < operator.keyGroups()) {
            throw new WeirException(
                    "Step '" + layout.name() + "' had made only some of its calls at the end of the input."
                            + " Let the job go on, and name a later checkpoint.");
        }
        BitSet visited = new BitSet();
        visited.set(0, KeyGroups.COUNT, visitedThere > 0);
        steps.put(layout.name(), new StageProgress(memo.watermark(), Time.NONE, visited.toByteArray(), false));
        if (memo.watermark() == Time.END) {
            ended.addAll(memo.senders());
        }
        layout.tables().forEach(entry -> owners.put(entry.name(), new Owner(layout.name(), entry.linked())));
        copy(layout.tables().stream().map(Shapes::tableOf).map(this::open).toList(), operator, store);
    }

    private void takeLedger(String sink, Ledger ledger) {
        List<List<byte[]>> owed = ledger.owed().stream()
                .map(Delivery::units)
                .filter(units -> !units.isEmpty())
                .toList();
        Account account = new Account(
                sink,
                ledger.destination(),
                history,
                ledger.sequence() - owed.size(),
                ledger.receipt(),
                owed.stream().findFirst().orElse(List.of()),
                owed.stream().skip(1).toList(),
                Optional.of(ledger.history()));
        accounts.put(account.key(), account);
        epoch = Math.max(epoch, ledger.epoch());
    }

    private void takeRejected(Layout layout, SavedOperator operator, OperatorStateStore store) throws Exception {
        epoch = Math.max(
                epoch,
                Collections.max(
                        Notes.of(store, RejectedOperator.RUN, Long.class).restored()));
        copy(List.of(open(Shapes.systemTableOf(layout.name(), layout.tables().get(0)))), operator, store);
    }

    private SpooledTable open(Table table) {
        return tables.computeIfAbsent(table, SpooledTable::new);
    }

    private static void copy(List<SpooledTable> tables, SavedOperator operator, OperatorStateStore store)
            throws Exception {
        Map<Boolean, List<SpooledTable>> byBroadcast =
                tables.stream().collect(Collectors.partitioningBy(table -> table.table.kind() == Table.Kind.BROADCAST));
        List<SpooledTable> keyed = requireNonNull(byBroadcast.get(false));
        if (!keyed.isEmpty()) {
            DataType<?> keyType = keyed.get(0).table.key().toDataType();
            operator.forEachPart(keyType, part -> copy(keyed, keyType, part, store));
        }
        List<SpooledTable> shared = requireNonNull(byBroadcast.get(true));
        if (!shared.isEmpty()) {
            // A shard wants a backend, though these tables are not in it.
            Backends.onHeap(
                    DataType.INT,
                    1,
                    KeyGroupRange.of(0, 0),
                    List.of(),
                    none -> copy(shared, DataType.INT, none, store));
        }
    }

    private static void copy(
            List<SpooledTable> tables, DataType<?> keyType, KeyedStateBackend<Object> part, OperatorStateStore store) {
        for (SpooledTable table : tables) {
            Shard shard = new Shard(table.table.name(), keyType, List.of(table.spec), UpgradeRules.NONE, part, store);
            shard.restored();
            shard.forEachRow(table.table.name(), table::add);
        }
    }

    /** The run there is never finished: it has yet to deliver what is owed, and to tell its sinks of the end. */
    void writeTo(Path folder) {
        add(Run.newTable(), Map.of(Run.KEY, new Run(history, epoch, false)));
        add(Account.newTable(), accounts);
        add(Owner.newTable(), owners);
        add(StageProgress.newTable(), progress());
        StateEditor.of(folder)
                .create(
                        List.copyOf(tables.keySet()),
                        table -> requireNonNull(tables.get(table)).rows());
    }

    /** Flink does not keep what a step has passed on. The engine hears that again in its first wave, and before then needs only the end. */
    private Map<String, StageProgress> progress() {
        // A job that was drained has ended time with input unread, as Job.finish does.
        boolean cutShort = sources.values().stream().allMatch(watermark -> watermark == Time.END);
        Map<String, StageProgress> all = new LinkedHashMap<>();
        sources.forEach(
                (source, watermark) -> all.put(source, new StageProgress(Time.NONE, watermark, new byte[0], cutShort)));
        steps.forEach((step, reached) -> all.put(
                step,
                new StageProgress(
                        reached.inputWatermark(),
                        ended.contains(step) ? Time.END : Time.NONE,
                        reached.visitedGroups(),
                        cutShort)));
        return all;
    }

    private <V> void add(SystemTable<V> declared, Map<String, V> rows) {
        SpooledTable table = open(declared.table());
        UnaryOperator<Object> values = Shapes.recast(declared.typed().value(), table.spec.valueType());
        rows.forEach((key, value) -> table.add(new StoredRow(key, null, values.apply(value))));
    }

    @Override
    public void close() {
        Closing.all(tables.values());
    }
}
