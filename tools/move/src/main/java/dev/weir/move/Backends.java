package dev.weir.move;

import dev.weir.flink.state.Column;
import dev.weir.flink.state.Keys;
import dev.weir.type.DataType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.DefaultOperatorStateBackendBuilder;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.LocalRecoveryConfig;
import org.apache.flink.runtime.state.OperatorStateBackend;
import org.apache.flink.runtime.state.OperatorStateHandle;
import org.apache.flink.runtime.state.UncompressedStreamCompressionDecorator;
import org.apache.flink.runtime.state.heap.HeapKeyedStateBackendBuilder;
import org.apache.flink.runtime.state.heap.HeapPriorityQueueSetFactory;
import org.apache.flink.runtime.state.metrics.LatencyTrackingStateConfig;
import org.apache.flink.runtime.state.metrics.SizeTrackingStateConfig;
import org.apache.flink.runtime.state.ttl.TtlTimeProvider;
import org.apache.flink.state.rocksdb.EmbeddedRocksDBStateBackend.PriorityQueueStateType;
import org.apache.flink.state.rocksdb.RocksDBKeyedStateBackendBuilder;
import org.apache.flink.state.rocksdb.RocksDBPriorityQueueConfig;
import org.apache.flink.state.rocksdb.RocksDBResourceContainer;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.function.ThrowingConsumer;
import org.rocksdb.RocksDB;

/** Opens Flink's state backends outside any task. RocksDB works in a temporary folder. */
final class Backends implements Closeable {
    private static final ClassLoader LOADER = Backends.class.getClassLoader();

    /** For each table, beside the heap. */
    private static final long WRITE_BUFFER_BYTES = 16 << 20;

    private final Path scratch = Files.createTempDirectory("weir-move");

    Backends() throws IOException {}

    /** Lists and broadcast tables, with what all these subtasks left. */
    static OperatorStateBackend ofOperator(List<OperatorStateHandle> saved) throws IOException {
        return new DefaultOperatorStateBackendBuilder(
                        LOADER, new ExecutionConfig(), false, saved, new CloseableRegistry())
                .build();
    }

    /** Keyed state of any size. It reads savepoints and RocksDB's checkpoints. */
    void onDisk(
            DataType<?> keyType,
            int keyGroups,
            KeyGroupRange range,
            List<KeyedStateHandle> saved,
            ThrowingConsumer<AbstractKeyedStateBackend<Object>, Exception> work)
            throws Exception {
        RocksDB.loadLibrary();
        RocksDBResourceContainer options = new RocksDBResourceContainer();
        use(
                new RocksDBKeyedStateBackendBuilder<>(
                                "weir",
                                LOADER,
                                scratch.resolve("rocksdb").toFile(),
                                options,
                                table -> options.getColumnOptions().setWriteBufferSize(WRITE_BUFFER_BYTES),
                                null,
                                Keys.serializerOf(Column.of("keys", keyType)),
                                keyGroups,
                                range,
                                new ExecutionConfig(),
                                LocalRecoveryConfig.BACKUP_AND_RECOVERY_DISABLED,
                                RocksDBPriorityQueueConfig.buildWithPriorityQueueType(PriorityQueueStateType.HEAP),
                                TtlTimeProvider.DEFAULT,
                                LatencyTrackingStateConfig.disabled(),
                                SizeTrackingStateConfig.disabled(),
                                new UnregisteredMetricsGroup(),
                                (metric, value) -> {},
                                saved,
                                UncompressedStreamCompressionDecorator.INSTANCE,
                                new CloseableRegistry())
                        .build(),
                work);
    }

    /** The heap backend's checkpoints have a format that only it reads. */
    static void onHeap(
            DataType<?> keyType,
            int keyGroups,
            KeyGroupRange range,
            List<KeyedStateHandle> saved,
            ThrowingConsumer<AbstractKeyedStateBackend<Object>, Exception> work)
            throws Exception {
        use(
                new HeapKeyedStateBackendBuilder<>(
                                null,
                                Keys.serializerOf(Column.of("keys", keyType)),
                                LOADER,
                                keyGroups,
                                range,
                                new ExecutionConfig(),
                                TtlTimeProvider.DEFAULT,
                                LatencyTrackingStateConfig.disabled(),
                                SizeTrackingStateConfig.disabled(),
                                saved,
                                UncompressedStreamCompressionDecorator.INSTANCE,
                                LocalRecoveryConfig.BACKUP_AND_RECOVERY_DISABLED,
                                new HeapPriorityQueueSetFactory(range, keyGroups, 1),
                                false,
                                new CloseableRegistry())
                        .build(),
                work);
    }

    private static void use(
            AbstractKeyedStateBackend<Object> backend,
            ThrowingConsumer<AbstractKeyedStateBackend<Object>, Exception> work)
            throws Exception {
        try (backend) {
            work.accept(backend);
        } finally {
            backend.dispose();
        }
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(scratch.toFile());
    }
}
