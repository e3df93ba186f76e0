package dev.weir.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.OnError;
import dev.weir.Summary;
import dev.weir.engine.Weir;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DeleteTest extends FolderFixture {
    @Test
    void aKeyLeavesWithItsTimersAndExpirySoTheJobGoesOn() throws Exception {
        send(Recall::define, "a1", "a2", "b1", "b2");

        Map<String, Long> preview = editor().previewDelete("recall_last", List.of("a", "z"));
        assertThat(preview).contains(entry("recall_last", 1L), entry("recall_all", 2L), entry("recall_report", 1L));
        assertThat(editor().delete("recall_last", List.of("a", "z"))).isEqualTo(preview);
        assertThat(editor().previewDelete("recall_last", List.of("a"))).isEmpty();

        try (Job job = Weir.start(Recall::define, options())) {
            job.finish();
            job.await();
        }
        assertThat(longs("reported")).containsOnly(entry("b2", 1L));
    }

    @Test
    void withoutKeysAllGoAndOtherStepsKeepTheirs() throws IOException {
        Dataflow two = (p, params) -> {
            var lines = p.read(LINES);
            lines.keyBy((String line) -> line).count("counts");
            lines.keyBy((String line) -> line.substring(0, 1)).count("counts_by_letter");
        };
        send(two, "secret", "some");
        send(two, "secret");

        assertThat(editor().delete("counts", List.of())).containsOnly(entry("counts", 2L));
        try (Stream<Path> files = Files.list(state())) {
            assertThat(files)
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .doesNotContain("secret"));
        }
        send(two, "some");

        assertThat(longs("counts")).containsOnly(entry("some", 1L));
        assertThat(longs("counts_by_letter")).containsOnly(entry("s", 4L));
    }

    @Test
    void rejectedRecordsArePurgedByIdOrAllAtOnce() throws Exception {
        Dataflow numbers =
                (p, params) -> p.of("texts", List.of("x", "y", "z")).map((String text) -> Long.valueOf(text));
        Weir.run(numbers, options().onError(OnError.SET_ASIDE));

        assertThat(editor().delete("weir_rejected", List.of("{\"run\":1,\"number\":2}")))
                .containsOnly(entry("weir_rejected", 1L));
        assertThat(editor().delete("weir_rejected", List.of())).containsOnly(entry("weir_rejected", 2L));
        assertThat(Weir.run(numbers, options()).status()).isEqualTo(Summary.Status.ALREADY_FINISHED);
    }

    @Test
    void refusesWhatWouldLeaveTheJobInconsistent() {
        Dataflow derived = (p, params) ->
                p.read(LINES).keyBy((String line) -> line).count("counts").keyCount("distinct");
        try (Job job = Weir.start(derived, options())) {
            send(job, "a");
            assertThatThrownBy(() -> editor().delete("counts", List.of())).hasMessageContaining("in use");
        }

        assertThatThrownBy(() -> editor().delete("counts", List.of("a"))).hasMessageContaining("in step with distinct");
        assertThatThrownBy(() -> editor().delete("distinct", List.of())).hasMessageContaining("in step with counts");
        assertThatThrownBy(() -> editor().delete("weir_run", List.of())).hasMessageContaining("Weir's own");
        assertThatThrownBy(() -> StateEditor.of(folder.resolve("typo")).delete("counts", List.of()))
                .hasMessageContaining("no state folder");
        assertThat(folder.resolve("typo")).doesNotExist();
        assertThat(longs("counts")).containsOnly(entry("a", 1L));
    }
}
