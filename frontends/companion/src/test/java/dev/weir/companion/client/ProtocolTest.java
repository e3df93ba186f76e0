package dev.weir.companion.client;

import static dev.weir.companion.client.Probes.CELLS;
import static dev.weir.companion.client.Probes.COUNTS;
import static dev.weir.companion.client.Probes.batch;
import static dev.weir.companion.client.Probes.rowsOf;
import static dev.weir.companion.client.Probes.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.weir.flow.batch.Batch;
import dev.weir.flow.batch.BatchProcessor;
import dev.weir.flow.batch.CallFailure;
import dev.weir.flow.batch.Signature;
import dev.weir.type.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What a batch means is the same in every language. */
class ProtocolTest {
    private static final Signature SIGNATURE = Probes.signature("probe", Path.of("unused"));

    @Nested
    class InPython extends Contract {
        InPython() {
            super(Probes.PYTHON, "probe.py");
        }
    }

    @Nested
    class InJava extends Contract {
        InJava() {
            super(Probes.JAVA, "Probe.java");
        }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    abstract static class Contract {
        private final Program program;
        private final String sourceFile;
        private BatchProcessor processor;

        Contract(Program program, String sourceFile) {
            this.program = program;
            this.sourceFile = sourceFile;
        }

        @BeforeAll
        void connect() throws IOException {
            processor = Probes.companion(program).connect(SIGNATURE);
        }

        @AfterAll
        void close() throws IOException {
            processor.close();
        }

        @Test
        void everyKindOfCellComesBackAsItWent() throws Exception {
            Row[] rows = {
                CELLS.rowType()
                        .row(
                                "naïve 🌊\0",
                                Long.MIN_VALUE,
                                -1L,
                                -0.5,
                                true,
                                "{\"a\"=[<\"b\"=2>1;%true;#;\"\\\"é\\x01\";2.5]}"),
                CELLS.rowType().create(new Object[CELLS.getColumnsCount()]),
                CELLS.rowType().row("", Long.MAX_VALUE, 0L, Double.NaN, false, "18446744073709551615u"),
                text(new byte[] {(byte) 0xc3, (byte) 0xa9, (byte) 0xff}),
                text("x".repeat(5 << 20))
            };
            Batch batch = batch(SIGNATURE, rows);
            processor.process(batch);

            assertThat(rowsOf(batch).subList(0, 2)).containsExactly(rows[0], rows[1]);
            assertThat(rowsOf(batch).equals(List.of(rows))).isTrue();
            assertThat(batch.outputs()).extracting(Batch.Output::parent).containsExactly(0, 1, 2, 3, 4);
            assertThat(batch.outputs()).extracting(Batch.Output::eventTimestamp).containsOnly(90L);
        }

        @Test
        void stateComesWithTheBatchAndOnlyWhatChangedGoesBack() throws Exception {
            Batch batch = batch(SIGNATURE, text("a"), text("b"));
            int fresh = batch.addKey("fresh", state -> null);
            batch.add(0, fresh, text("c"), 90, 0);
            int visited = batch.addKey("visited", state -> state == 1 ? new byte[] {'v'} : null);
            batch.add(Probes.VISIT, visited, null, 90, 0);
            processor.process(batch);

            assertThat(batch.state(0, 0)).isEqualTo(COUNTS.rowType().row(12L));
            assertThat(batch.state(1, 0)).isEqualTo(new byte[] {'b'});
            assertThat(batch.state(0, fresh)).isEqualTo(COUNTS.rowType().row(1L));
            assertThat(rowsOf(batch)).last().isEqualTo(text("v"));
            assertThat(batch.isChanged(1, visited)).isFalse();
        }

        @Test
        void aTimerIsSetAndFiresWithItsWholeKey() throws Exception {
            Batch batch = batch(SIGNATURE, text("timer"));
            batch.add(Probes.TIMER, 0, null, 95, 99);
            processor.process(batch);

            Long hash = Probes.KEY.payloadOf("k").get("hash", Long.class);
            assertThat(batch.timers()).containsExactly(new Batch.NewTimer(0, 0, 105, 90));
            assertThat(rowsOf(batch)).last().isEqualTo(CELLS.rowType().row(null, 99L, hash, null, null, null));
            assertThat(batch.state(0, 0)).isNull();
        }

        @Test
        void aResourceIsLoadedWithItsParameters() throws Exception {
            Batch batch = batch(SIGNATURE, text("resource"));
            processor.process(batch);

            assertThat(rowsOf(batch)).last().isEqualTo(text("hello"));
        }

        @Test
        void anExceptionNamesItsItemAndItsStackAndChangesNothing() {
            Batch batch = batch(SIGNATURE, text("fine"), text("throw"));

            assertThatExceptionOfType(CallFailure.class)
                    .isThrownBy(() -> processor.process(batch))
                    .withMessageContainingAll("Arithmetic", "told to", sourceFile)
                    .satisfies(failure -> assertThat(failure.item()).isOne());
            assertThat(batch.outputs()).isEmpty();
            assertThat(batch.isChanged(0, 0)).isFalse();
        }
    }
}
