package dev.weir.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.type.DataType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableScanTest {
    private static final int KEYS = 300;

    private final Random random = new Random(1);
    private final Map<List<Integer>, Long> model = new HashMap<>();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"false, 1000000", "false, 500", "true, 1000000", "true, 8000", "true, 500"})
    void givesTheLiveRowsOfTextKeysAtAnyBudget(boolean subKeys, long budget) throws Exception {
        check(DataType.STRING, key -> "k".repeat(key % 20) + key, subKeys, budget);
    }

    @ParameterizedTest
    @CsvSource({"false, 1000000", "true, 500"})
    void takesDecimalsOfAnyScaleForOneKey(boolean subKeys, long budget) throws Exception {
        check(DataType.DECIMAL, key -> BigDecimal.valueOf(key).setScale(random.nextInt(3)), subKeys, budget);
    }

    private <K> void check(DataType<K> keyType, IntFunction<K> keys, boolean subKeys, long budget) throws Exception {
        Optional<DataType<Integer>> subKey = Optional.of(DataType.INT).filter(type -> subKeys);
        Table table =
                new Table("t", Table.Kind.MAP, keyType.schema(), subKey.map(DataType::schema), DataType.LONG.schema());
        Codec<K> codec = Codec.of(keyType);
        IntFunction<byte[]> encoded = key -> codec.encode(keys.apply(key));
        try (CommitLog log = CommitLog.open(Disk.real(), folder)) {
            log.compact(
                    List.of(table),
                    List.of(block(
                            Block.Op.PUT,
                            random.ints(0, KEYS).distinct().limit(200).toArray(),
                            encoded,
                            subKeys)),
                    Set.of());
            for (int commit = 0; commit < 30; commit++) {
                Block.Op op = List.of(Block.Op.values()).get(commit % 3);
                int[] changed = random.ints(op == Block.Op.DELETE_KEY ? 10 : 80, 0, KEYS)
                        .toArray();
                log.append(List.of(block(op, changed, encoded, subKeys)));
            }
        }

        List<Long> scanned = new ArrayList<>();
        try (StoredState state = StoredState.read(folder)) {
            state.scan("t", budget).forEachRemaining(rows -> {
                for (int row = 0; row < rows.size(); row++) {
                    scanned.add(rows.value(row).readSignedVarLong());
                }
            });
        }
        assertThat(scanned).isNotEmpty().containsExactlyInAnyOrderElementsOf(model.values());
    }

    /** Applies the block to the model too. Every value that it puts is unique, and so stands for its row. */
    private Block block(Block.Op op, int[] keys, IntFunction<byte[]> encoded, boolean hasSubKeys) {
        ByteWriter keyColumn = new ByteWriter(0);
        ByteWriter subKeyColumn = new ByteWriter(0);
        ByteWriter valueColumn = new ByteWriter(0);
        for (int key : keys) {
            int subKey = hasSubKeys ? random.nextInt(3) : 0;
            keyColumn.writeBytes(encoded.apply(key));
            if (hasSubKeys && op != Block.Op.DELETE_KEY) {
                subKeyColumn.writeSignedVarLong(subKey);
            }
            switch (op) {
                case PUT -> {
                    long value = random.nextLong();
                    valueColumn.writeSignedVarLong(value);
                    model.put(List.of(key, subKey), value);
                }
                case DELETE -> model.remove(List.of(key, subKey));
                case DELETE_KEY -> model.keySet().removeIf(row -> row.get(0) == key);
            }
        }
        return new Block(
                "t", op, keys.length, keyColumn.toByteArray(), subKeyColumn.toByteArray(), valueColumn.toByteArray());
    }
}
