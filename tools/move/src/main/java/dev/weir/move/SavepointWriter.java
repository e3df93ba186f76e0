package dev.weir.move;

import static java.util.Objects.requireNonNull;

import dev.weir.core.plan.StateSpec;
import dev.weir.core.upgrade.UpgradeRules;
import dev.weir.flink.job.Snapshots;
import dev.weir.flink.state.Shard;
import dev.weir.flink.task.Layout;
import dev.weir.store.StoredRow;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.RunnableFuture;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.CheckpointStorageLocationReference;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.OperatorStateBackend;
import org.apache.flink.runtime.state.SavepointSnapshotStrategy;
import org.apache.flink.runtime.state.SnapshotExecutionType;
import org.apache.flink.runtime.state.SnapshotResult;
import org.apache.flink.runtime.state.SnapshotStrategyRunner;
import org.apache.flink.runtime.state.StateObject;
import org.apache.flink.runtime.state.filesystem.FsCheckpointStreamFactory;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.util.concurrent.FutureUtils;
import org.apache.flink.util.function.ThrowingConsumer;

/** Writes a savepoint in Flink's canonical format, as if each operator had had one subtask. It names no absolute path. */
final class SavepointWriter {
    private static final long CHECKPOINT = 1;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final CheckpointOptions OPTIONS = new CheckpointOptions(
            SavepointType.savepoint(SavepointFormatType.CANONICAL), CheckpointStorageLocationReference.getDefault());

    /** A shard queues the timers that it is given, so each is given only so many rows. */
    private static final int ROWS_PER_SHARD = 1 << 16;

    /** A key's changed pages are held until it is selected anew. */
    private static final int ROWS_PER_VISIT = 256;

    private final Path folder;
    private final Backends backends;
    private final CheckpointStreamFactory files;
    private final List<OperatorState> operators = new ArrayList<>();

    SavepointWriter(Path folder, Backends backends) throws IOException {
        this.folder = folder;
        this.backends = backends;
        var path = org.apache.flink.core.fs.Path.fromLocalFile(folder.toFile());
        // State that Flink puts inline would carry its absolute path as a name, so none is.
        this.files = new FsCheckpointStreamFactory(path.getFileSystem(), path, path, 0, BUFFER_BYTES);
    }

    /**
     * @param rows gives a table's rows, without classes
     * @param notes fills what the operator keeps beside its tables
     */
    void add(
            Layout layout,
            int keyGroups,
            List<Table> tables,
            Function<String, Iterator<StoredRow>> rows,
            ThrowingConsumer<OperatorStateStore, Exception> notes)
            throws Exception {
        OperatorSubtaskState.Builder subtask = OperatorSubtaskState.builder();
        try (OperatorStateBackend store = Backends.ofOperator(List.of())) {
            layout.keepIn(store, true);
            notes.accept(store);
            if (!tables.isEmpty()) {
                DataType<?> keyType = keyTypeOf(tables);
                backends.onDisk(keyType, keyGroups, KeyGroupRange.of(0, keyGroups - 1), List.of(), keyed -> {
                    for (Table table : tables) {
                        load(
                                table,
                                rows.apply(table.name()),
                                spec -> new Shard(
                                        layout.name(), keyType, List.of(spec), UpgradeRules.NONE, keyed, store));
                    }
                    snapshot(keyed).ifPresent(subtask::setManagedKeyedState);
                });
            }
            subtask.setManagedOperatorState(
                    resultOf(store.snapshot(CHECKPOINT, 0, files, OPTIONS)).orElseThrow());
        }
        OperatorID id = new OperatorID(StreamGraphHasherV2.generateUserSpecifiedHash(layout.name()));
        OperatorState operator = new OperatorState(layout.name(), layout.name(), id, 1, keyGroups);
        operator.putState(0, subtask.build());
        operators.add(operator);
    }

    /** If a step has only broadcast tables, it leaves no keyed state, and any type will do. */
    private static DataType<?> keyTypeOf(List<Table> tables) {
        return tables.stream()
                .filter(table -> table.kind() != Table.Kind.BROADCAST)
                .findFirst()
                .orElse(tables.get(0))
                .key()
                .toDataType();
    }

    private static void load(Table table, Iterator<StoredRow> rows, Function<StateSpec, Shard> shards) {
        StateSpec spec = Shapes.specOf(table);
        UnaryOperator<Object> values = Shapes.recast(table.value().toDataType(), spec.valueType());
        UnaryOperator<Object> subKeys = table.subKey()
                .map(schema -> Shapes.recast(schema.toDataType(), requireNonNull(spec.subKeyType())))
                .orElse(UnaryOperator.identity());
        do {
            Shard shard = shards.apply(spec);
            Object selected = null;
            for (int count = 0; count < ROWS_PER_SHARD && rows.hasNext(); count++) {
                StoredRow row = rows.next();
                if (table.kind() != Table.Kind.BROADCAST
                        && (count % ROWS_PER_VISIT == 0 || !row.key().equals(selected))) {
                    selected = row.key();
                    shard.cursor().select(selected);
                }
                shard.table(table.name())
                        .apply(row.subKey() == null ? null : subKeys.apply(row.subKey()), values.apply(row.value()));
            }
            shard.rest();
        } while (rows.hasNext());
    }

    private Optional<KeyedStateHandle> snapshot(AbstractKeyedStateBackend<Object> keyed) throws Exception {
        var strategy = new SavepointSnapshotStrategy<>(keyed.savepoint().getSnapshotResources());
        return resultOf(new SnapshotStrategyRunner<>(
                        "savepoint", strategy, new CloseableRegistry(), SnapshotExecutionType.SYNCHRONOUS)
                .snapshot(CHECKPOINT, 0, files, OPTIONS));
    }

    private static <H extends StateObject> Optional<H> resultOf(RunnableFuture<SnapshotResult<H>> snapshot)
            throws Exception {
        return Optional.ofNullable(FutureUtils.runIfNotDoneAndGet(snapshot).getJobManagerOwnedSnapshot());
    }

    /** Without its metadata, the folder is no savepoint. */
    void seal() throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(folder.resolve(Snapshots.METADATA)))) {
            Checkpoints.storeCheckpointMetadata(new CheckpointMetadata(CHECKPOINT, operators, List.of()), out);
        }
    }
}
