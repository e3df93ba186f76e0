package dev.weir.store;

import static dev.weir.store.Fixtures.COUNTS;
import static dev.weir.store.Fixtures.FOLDER;
import static dev.weir.store.Fixtures.LISTS;
import static dev.weir.store.Fixtures.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.error.WeirException;
import dev.weir.store.Block.Op;
import dev.weir.store.simulation.SimulatedCrash;
import dev.weir.store.simulation.SimulatedDisk;
import dev.weir.type.DataType;
import dev.weir.type.Row;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredStateTest {
    record Pair(String left, String right) {}

    record Moment(long time, long sequence) {}

    private static final byte[] NONE = {};
    private static final DataType<Pair> PAIR = DataType.of(Pair.class);
    private static final DataType<Moment> MOMENT = DataType.of(Moment.class);

    private final SimulatedDisk disk = new SimulatedDisk(1);

    @Test
    void recordsAreReadWithOrWithoutTheirClass() {
        Table pairs = new Table("pairs", Table.Kind.VALUE, PAIR.schema(), Optional.empty(), LONG);
        Pair kept = new Pair("a,b", "c");
        Pair deleted = new Pair("a", "b,c");
        commit(
                List.of(pairs),
                new Block("pairs", Op.PUT, 2, column(PAIR, List.of(kept, deleted)), NONE, longs(1, 2)),
                new Block("pairs", Op.DELETE, 1, column(PAIR, List.of(deleted)), NONE, NONE));

        try (StoredState state = StoredState.read(disk, FOLDER)) {
            assertThat(state.values("pairs", PAIR, DataType.LONG)).isEqualTo(Map.of(kept, 1L));
            assertThat(state.rows("pairs")).singleElement().satisfies(row -> {
                assertThat(((Row) row.key()).get("left")).isEqualTo("a,b");
                assertThat(row.subKey()).isNull();
                assertThat(row.value()).isEqualTo(1L);
            });
        }
    }

    @Test
    void keysAndSubKeysCompareByContent() {
        Table map =
                new Table("map", Table.Kind.MAP, DataType.BYTES.schema(), Optional.of(DataType.DECIMAL.schema()), LONG);
        byte[] keys = column(DataType.BYTES, List.of(new byte[] {7}, new byte[] {7}));
        byte[] subKeys = column(DataType.DECIMAL, List.of(new BigDecimal("1.0"), new BigDecimal("1.00")));
        commit(List.of(map), new Block("map", Op.PUT, 2, keys, subKeys, longs(1, 2)));

        try (StoredState state = StoredState.read(disk, FOLDER)) {
            assertThat(state.rows("map")).extracting(StoredRow::value).containsExactly(2L);
        }
    }

    @Test
    void everyOperationAgreesWithANaiveModel() {
        Table timeline = new Table("timeline", Table.Kind.TIMELINE, LONG, Optional.of(MOMENT.schema()), LONG);
        Table list = new Table("list", Table.Kind.LIST, LONG, Optional.of(LONG), LONG);
        CommitLog log = CommitLog.open(disk, FOLDER);
        log.compact(List.of(timeline, list), List.of(), Set.of());
        SplittableRandom random = new SplittableRandom(1);
        Map<List<Long>, Long> model = new HashMap<>();
        for (long step = 0; step < 500; step++) {
            Op op = random.nextInt(3) > 0 ? Op.PUT : Fixtures.op(random);
            long key = random.nextInt(3);
            long subKey = random.nextInt(-8, 8);
            switch (op) {
                case PUT -> model.put(List.of(key, subKey), step);
                case DELETE -> model.remove(List.of(key, subKey));
                case DELETE_KEY -> model.keySet().removeIf(row -> row.get(0) == key);
            }
            List<Long> subKeys = op == Op.DELETE_KEY ? List.of() : List.of(subKey);
            List<Moment> moments =
                    subKeys.stream().map(n -> new Moment(n >> 2, n & 3)).toList();
            byte[] values = op == Op.PUT ? longs(step) : NONE;
            log.append(List.of(
                    new Block("list", op, 1, longs(key), column(DataType.LONG, subKeys), values),
                    new Block("timeline", op, 1, longs(key), column(MOMENT, moments), values)));

            try (StoredState state = StoredState.read(disk, FOLDER)) {
                assertThat(byNumber(state.rows("list"))).isEqualTo(model);
                assertThat(byNumber(state.rows("timeline"))).isEqualTo(model);
            }
        }
    }

    @Test
    void mistakesAreExplained() {
        assertThatThrownBy(() -> StoredState.read(disk, FOLDER))
                .isInstanceOf(WeirException.class)
                .hasMessageContaining("There is no state folder state");
        CommitLog.open(disk, FOLDER).close();
        try (StoredState empty = StoredState.read(disk, FOLDER)) {
            assertThatThrownBy(() -> empty.rows("counts")).hasMessageContaining("Nothing has been committed");
        }

        commit(List.of(COUNTS, LISTS));
        try (StoredState state = StoredState.read(disk, FOLDER)) {
            assertThatThrownBy(() -> state.rows("count")).hasMessageContaining("Its tables are counts, lists.");
            assertThatThrownBy(() -> state.values("counts", DataType.LONG, DataType.STRING))
                    .hasMessageContaining("The value of counts is stored as " + LONG);
            assertThatThrownBy(() -> state.values("lists", DataType.LONG, DataType.STRING))
                    .hasMessageContaining("several rows for each key");
            assertThatThrownBy(() -> state.rows("counts", DataType.LONG, DataType.LONG, DataType.LONG))
                    .hasMessageContaining("one row for each key");
        }
    }

    @Test
    void whatAReaderShowsOfACrashedFolderSurvivesAPowerLoss() {
        for (int seed = 0; seed < 80; seed++) {
            SimulatedDisk crashing = new SimulatedDisk(seed);
            CommitLog log = CommitLog.open(crashing, FOLDER);
            commitCount(log, 0);
            crashing.crashAt(crashing.operations() + seed % 18);
            AtomicLong acknowledged = new AtomicLong();
            assertThatThrownBy(() -> commitCounts(log, 10, acknowledged)).isInstanceOf(SimulatedCrash.class);
            crashing.restart(seed >= 180);

            long shown = count(crashing, FOLDER);
            assertThat(shown).isBetween(acknowledged.get(), acknowledged.get() + 1);
            crashing.restart(true);
            CommitLog.open(crashing, FOLDER).close();
            assertThat(count(crashing, FOLDER)).as("seed %d", seed).isEqualTo(shown);
        }
    }

    @Test
    void aReaderKeepsItsCommitThroughCompaction(@TempDir Path folder) {
        try (CommitLog log = CommitLog.open(Disk.real(), folder)) {
            commitCount(log, 0);
            try (StoredState state = StoredState.read(folder)) {
                commitCounts(log, 5, new AtomicLong());
                assertThat(state.values("counts", DataType.LONG, DataType.LONG)).isEqualTo(Map.of(1L, 0L, 2L, 0L));
            }
        }
    }

    @Test
    void aReaderWhoseSegmentIsRemovedBeforeItOpensFindsTheNext() {
        CommitLog log = CommitLog.open(disk, FOLDER);
        commitCount(log, 0);
        InvocationHandler compactFirst = (proxy, method, arguments) -> {
            if (arguments[0].equals(FOLDER.resolve("weir-1.segment"))) {
                commitCount(log, 3);
            }
            try {
                return method.invoke(disk, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        Disk racing =
                (Disk) Proxy.newProxyInstance(Disk.class.getClassLoader(), new Class<?>[] {Disk.class}, compactFirst);

        assertThat(count(racing, FOLDER)).isEqualTo(3);
    }

    @Test
    void aReaderBesideACompactingWriterSeesWholeCommitsAndNeverGoesBack(@TempDir Path folder) {
        try (CommitLog log = CommitLog.open(Disk.real(), folder)) {
            commitCount(log, 0);
            AtomicLong acknowledged = new AtomicLong();
            CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> commitCounts(log, 200, acknowledged));
            long seen = 0;
            while (!writer.isDone()) {
                long least = Math.max(seen, acknowledged.get());
                seen = count(Disk.real(), folder);
                assertThat(seen).isGreaterThanOrEqualTo(least);
            }
            writer.join();
            assertThat(count(Disk.real(), folder)).isEqualTo(200);
        }
    }

    private void commit(List<Table> tables, Block... blocks) {
        try (CommitLog log = CommitLog.open(disk, FOLDER)) {
            log.compact(tables, List.of(blocks), Set.of());
        }
    }

    private static void commitCounts(CommitLog log, long last, AtomicLong acknowledged) {
        for (long count = 1; count <= last; count++) {
            commitCount(log, count);
            acknowledged.set(count);
        }
    }

    /** Sets two keys to the count, in two blocks. Every third commit is a compaction. */
    private static void commitCount(CommitLog log, long count) {
        List<Block> blocks = List.of(
                new Block("counts", Op.PUT, 1, longs(1), NONE, longs(count)),
                new Block("counts", Op.PUT, 1, longs(2), NONE, longs(count)));
        if (count % 3 == 0) {
            log.compact(List.of(COUNTS), blocks, Set.of());
        } else {
            log.append(blocks);
        }
    }

    private static long count(Disk disk, Path folder) {
        try (StoredState state = StoredState.read(disk, folder)) {
            Map<Long, Long> counts = state.values("counts", DataType.LONG, DataType.LONG);
            assertThat(counts.get(2L)).isEqualTo(counts.get(1L));
            return counts.get(1L);
        }
    }

    /** Rows by key and sub-key, a moment standing for the number that it was made from. */
    private static Map<List<Long>, Long> byNumber(List<StoredRow> rows) {
        Map<List<Long>, Long> map = new HashMap<>();
        for (StoredRow row : rows) {
            long subKey = row.subKey() instanceof Row moment
                    ? 4 * (Long) moment.get("time") + (Long) moment.get("sequence")
                    : (Long) row.subKey();
            assertThat(map.put(List.of((Long) row.key(), subKey), (Long) row.value()))
                    .isNull();
        }
        return map;
    }

    private static byte[] longs(long... values) {
        return column(DataType.LONG, Arrays.stream(values).boxed().toList());
    }

    private static <T> byte[] column(DataType<T> type, List<T> values) {
        ByteWriter out = new ByteWriter(16);
        values.forEach(value -> Codec.of(type).write(value, out));
        return out.toByteArray();
    }
}
