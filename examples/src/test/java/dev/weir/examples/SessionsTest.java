package dev.weir.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Options;
import dev.weir.engine.Weir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionsTest {
    @TempDir
    Path folder;

    @Test
    void aPauseOfOneGapStartsANewSession() throws Exception {
        String sessions = sessionsOf("""
                {"user":"u1","time":"2026-03-02T09:00:00Z"}
                {"user":"u1","time":"2026-03-02T09:09:59Z"}
                {"user":"u1","time":"2026-03-02T09:19:59Z"}
                """);

        assertThat(sessions).isEqualTo("""
                {"user":"u1","first":"2026-03-02T09:00:00Z","last":"2026-03-02T09:09:59Z","events":2}
                {"user":"u1","first":"2026-03-02T09:19:59Z","last":"2026-03-02T09:19:59Z","events":1}
                """);
    }

    @Test
    void aClickOutOfOrderJoinsTwoSessions() throws Exception {
        String sessions = sessionsOf("""
                {"user":"u1","time":"2026-03-02T09:00:00Z"}
                {"user":"u1","time":"2026-03-02T09:12:00Z"}
                {"user":"u1","time":"2026-03-02T09:08:00Z"}
                """);

        assertThat(sessions).isEqualTo("""
                {"user":"u1","first":"2026-03-02T09:00:00Z","last":"2026-03-02T09:12:00Z","events":3}
                """);
    }

    private String sessionsOf(String clicks) throws IOException, InterruptedException {
        Path input = Files.writeString(folder.resolve("input.jsonl"), clicks);
        Path output = folder.resolve("output.jsonl");
        Weir.run(
                new Sessions(),
                Options.stateIn(folder.resolve("state"))
                        .parameter("input", input.toString())
                        .parameter("output", output.toString())
                        .parameter("gap", "10m")
                        .parameter("delay", "5m"));
        return Files.readString(output);
    }
}
