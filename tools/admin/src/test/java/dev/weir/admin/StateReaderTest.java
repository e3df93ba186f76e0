package dev.weir.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.files.FileSink;
import dev.weir.sql.Frame;
import dev.weir.sql.TextFormat;
import dev.weir.store.Block;
import dev.weir.store.CommitLog;
import dev.weir.store.Disk;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class StateReaderTest extends FolderFixture {
    record Item(int shop, String name) {}

    @Test
    void listsKeysAndRowsOfARunningJob() throws IOException {
        try (Job job = Weir.start(Recall::define, options())) {
            send(
                    job,
                    IntStream.range(0, 260)
                            .mapToObj(n -> (char) ('a' + n % 26) + "" + n)
                            .toArray(String[]::new));
            try (StateReader reader = new StateReader(state(), 4_000)) {
                assertThat(reader.summarize("recall_all"))
                        .extracting(TableSummary::keys, TableSummary::rows)
                        .containsExactly(26L, 260L);
                assertThat(json(reader.list()))
                        .contains(
                                "{\"table\":\"recall_last\",\"kind\":\"value\",\"keys\":26,\"rows\":26,\"bytes\":182,\"key\":\"string\",\"sub_key\":null,\"value\":\"string\"}");
            }
        }
    }

    @Test
    void getsTheRowsOfOneKeyInOrder() throws IOException {
        send(Recall::define, "a2", "b", "a1");
        try (StateReader reader = StateReader.open(state())) {
            assertThat(json(reader.get("recall_all", "a")).lines())
                    .containsExactly(
                            "{\"_key\":\"a\",\"_position\":0,\"value\":\"a2\"}",
                            "{\"_key\":\"a\",\"_position\":1,\"value\":\"a1\"}");
            assertThatThrownBy(() -> reader.get("recall_all", "z")).hasMessageContaining("no key z");
            assertThatThrownBy(() -> reader.get("recal", "a")).hasMessageContaining("recall_all");
        }
    }

    @Test
    void getsAKeyOfATableWhoseNameHoldsThatOfAnother() throws IOException {
        send(
                (p, params) -> {
                    var lines = p.read(LINES).keyBy((String line) -> line);
                    lines.fold("seen", Instant.EPOCH, (time, line) -> time);
                    lines.count("seen_often");
                },
                "tea");
        try (StateReader reader = StateReader.open(state())) {
            assertThat(json(reader.get("seen_often", "tea"))).contains("\"count\":1");
        }
    }

    @Test
    void aRecordKeyIsWrittenAsJson() throws IOException {
        send(
                (p, params) ->
                        p.read(LINES).keyBy((String line) -> new Item(7, line)).count("stock"),
                "tea",
                "tea",
                "jam");
        try (StateReader reader = StateReader.open(state())) {
            assertThat(json(reader.get("stock", "{\"name\": \"tea\", \"shop\": 7}")))
                    .contains("\"count\":2");
            assertThatThrownBy(() -> reader.get("stock", "tea"))
                    .hasMessageContaining("record{shop: int, name: string}");
        }
    }

    @Test
    void aRowThatDoesNotDecodeIsFoundThoughItsChecksumHolds() {
        send(COUNTS, "a");
        try (StateReader reader = StateReader.open(state())) {
            reader.tables().forEach(table -> reader.verify(table.name()));
        }
        try (CommitLog log = CommitLog.open(Disk.real(), state())) {
            log.append(List.of(new Block("counts", Block.Op.PUT, 1, new byte[] {9, 'b'}, new byte[0], new byte[] {2})));
        }
        try (StateReader reader = StateReader.open(state())) {
            assertThatThrownBy(() -> reader.verify("counts"))
                    .hasMessageContainingAll("counts", "does not fit its schema");
        }
    }

    @Test
    void aBackupOfARunningJobIsOneCommitAndRunsOn() {
        Path copy = folder.resolve("copy");
        try (Job job = Weir.start(COUNTS, options())) {
            send(job, "a", "b", "a");
            try (StateReader reader = StateReader.open(state())) {
                // Enough to have the job compact, and remove the file that is to be copied.
                for (int round = 0; round < 8; round++) {
                    send(job, "x".repeat(200_000));
                }
                assertThat(state().resolve("weir-1.segment")).doesNotExist();
                reader.backUp(copy);
                assertThatThrownBy(() -> reader.backUp(copy)).hasMessageContaining("not empty");
            }
        }
        try (Job job = Weir.start(COUNTS, Options.stateIn(copy))) {
            send(job, "b");
        }
        assertThat(longs(copy, "counts")).containsOnly(entry("a", 2L), entry("b", 2L));
    }

    @Test
    void aRestoredRunRefusesAnOutputThatMovedOnUntilItIsCutBack() throws IOException {
        Path out = folder.resolve("out");
        Dataflow echo = (p, params) -> p.read(LINES).writeTo("out", FileSink.lines(out));
        Options restored = Options.stateIn(folder.resolve("copy"));
        send(echo, "one");
        try (StateReader reader = StateReader.open(state())) {
            reader.backUp(restored.stateFolder());
        }
        send(echo, "two");

        assertThatThrownBy(() -> Weir.start(echo, restored)).hasMessageContainingAll("backup", "first 4 bytes");
        try (FileChannel file = FileChannel.open(out, StandardOpenOption.WRITE)) {
            file.truncate(4);
        }
        try (Job job = Weir.start(echo, restored)) {
            send(job, "two");
        }
        assertThat(out).hasContent("one\ntwo\n");
    }

    private static String json(Frame frame) throws IOException {
        StringWriter text = new StringWriter();
        frame.print(text, TextFormat.JSON);
        return text.toString();
    }
}
