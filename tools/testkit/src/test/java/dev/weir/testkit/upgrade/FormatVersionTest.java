package dev.weir.testkit.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Summary;
import dev.weir.core.codec.ByteReader;
import dev.weir.core.codec.ByteWriter;
import dev.weir.core.codec.Codec;
import dev.weir.store.Block;
import dev.weir.store.CommitLog;
import dev.weir.store.StoredRow;
import dev.weir.store.StoredState;
import dev.weir.store.Table;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.type.DataType;
import dev.weir.type.Field;
import dev.weir.type.RecordType;
import dev.weir.type.Row;
import dev.weir.type.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders that earlier releases wrote still resume. With WEIR_WRITE_FIXTURE set, the newest is first written anew. */
class FormatVersionTest {
    private static final FormatFixture VERSION_1 = new FormatFixture(1);

    private static Path input;
    private static List<String> uninterrupted;

    @BeforeAll
    static void runUninterrupted(@TempDir Path folder) throws IOException {
        input = Shop.writeInput(folder);
        if (System.getenv("WEIR_WRITE_FIXTURE") != null) {
            VERSION_1.write(input);
        }
        Tray tray = new Tray(Integer.MAX_VALUE);
        FormatFixture.start(FormatFixture.newMachine(0), new Shop(input, tray)).awaitEnd();
        uninterrupted = tray.lines;
    }

    @Test
    void theFixtureHoldsSomethingOfEveryKind() throws IOException {
        try (StoredState stored = VERSION_1.load(1).stored()) {
            List<Table> filled = stored.tables().stream()
                    .filter(table -> !stored.rows(table.name()).isEmpty())
                    .toList();

            assertThat(filled).extracting(Table::kind).contains(Table.Kind.values());
            assertThat(filled)
                    .extracting(Table::name)
                    .contains(
                            "baskets_history",
                            "baskets_returns",
                            "tumbling",
                            "sliding",
                            "sessions",
                            "sorted",
                            "pairs_left",
                            "pairs_right",
                            "meetings_left",
                            "weir_rejected");
            assertThat((List<?>) ((Row) stored.rows("weir_sinks").get(0).value()).get("owed"))
                    .isNotEmpty();
        }
    }

    @Test
    void version1ResumesToTheRightResult() throws IOException {
        assertResumes(VERSION_1.load(2));
    }

    /** Stands for a release whose own rows had another layout: in reverse order, and without one nullable field. */
    @Test
    void theEnginesOwnTablesFollowTheSameRules() throws IOException {
        Simulator machine = VERSION_1.load(3);
        try (CommitLog log = CommitLog.open(machine.disk(), machine.options().stateFolder())) {
            List<Table> tables = new ArrayList<>();
            List<Block> blocks = new ArrayList<>();
            for (Table table : log.tables()) {
                Table older = older(table);
                tables.add(older);
                log.replay(table.name()::equals, block -> blocks.add(rewrite(block, table, older)));
            }
            log.compact(tables, blocks, Set.of());
        }

        assertResumes(machine);
    }

    private static void assertResumes(Simulator machine) throws IOException {
        Tray tray = new Tray(Integer.MAX_VALUE);
        tray.lines.addAll(VERSION_1.delivered());

        SimulatedRun run = FormatFixture.start(machine, new Shop(input, tray));
        run.awaitEnd();

        assertThat(run.summary().status()).isEqualTo(Summary.Status.FINISHED);
        assertThat(run.summary().recordsRead()).isBetween(10L, Shop.SALES - 10L);
        assertThat(tray.lines)
                .contains("function b review", "function c kept 29")
                .containsExactlyInAnyOrderElementsOf(uninterrupted);
        try (StoredState stored = machine.stored()) {
            assertThat(stored.values("sales_per_user", DataType.STRING, DataType.LONG))
                    .isEqualTo(Map.of("a", 20L, "b", 20L, "c", 20L));
            assertThat(stored.rows("weir_rejected"))
                    .extracting(StoredRow::value)
                    .extracting(row -> ((Row) row).get("text"))
                    .containsExactly("malformed");
        }
    }

    private static Table older(Table table) {
        if (!(table.value().toDataType() instanceof RecordType<?> now)) {
            return table;
        }
        RowType.Builder older = RowType.builder();
        for (int i = now.fields().size() - 1; i >= 0; i--) {
            Field field = now.fields().get(i);
            if (!(table.name().equals("baskets_review") && field.name().equals("outputTime"))) {
                older.field(field.name(), field.type());
            }
        }
        return new Table(
                table.name(),
                table.kind(),
                table.key(),
                table.subKey(),
                older.build().schema(),
                table.valueColumn());
    }

    private static Block rewrite(Block block, Table from, Table to) {
        if (from.equals(to)) {
            return block;
        }
        RowType type = (RowType) (Object) to.value().toDataType();
        ByteWriter out = new ByteWriter(64);
        for (ByteReader in = new ByteReader(block.values()); in.hasRemaining(); ) {
            Row row = (Row) Codec.of(from.value().toDataType()).read(in);
            Codec.of(type)
                    .write(
                            type.create(type.fields().stream()
                                    .map(field -> row.get(field.name()))
                                    .toArray()),
                            out);
        }
        return new Block(block.table(), block.op(), block.rows(), block.keys(), block.subKeys(), out.toByteArray());
    }
}
