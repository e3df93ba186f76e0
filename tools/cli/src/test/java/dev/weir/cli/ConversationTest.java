package dev.weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ConversationTest extends CommandFixture {
    @Test
    void eachLineGetsItsReplyAndTheNextRunGoesOn() throws IOException {
        write("requests", "{\"tenant\":\"north\",\"units\":6}\r\n\n{\"tenant\":\"south\",\"units\":1}");

        Call.Result first = shell("\"$WEIR\" run quota limit=10 < requests").exits(0);
        Call.Result second = shell("\"$WEIR\" run quota limit=10 < requests").exits(0);

        assertThat(first.out().lines())
                .containsExactly("{\"granted\":true,\"remaining\":4}", "{\"granted\":true,\"remaining\":9}");
        assertThat(second.out().lines())
                .containsExactly("{\"granted\":false,\"remaining\":4}", "{\"granted\":true,\"remaining\":8}");
        assertThat(second.err()).contains("Resumed and stopped").doesNotContain("Run it again");
    }

    @Test
    void aBadLineIsNamedAndTheOthersAreTaken() throws IOException {
        write("requests", """
                {"tenant":"north"
                {"tenant":"north","units":0}
                %s
                {"tenant":"north","units":3}
                """.formatted("x".repeat(2 << 20)));

        Call.Result result = shell("\"$WEIR\" run quota limit=10 < requests")
                .exits(1)
                .says("line 1:", "line 2:", "units must be at least 1", "line 3: It is longer than 1 MiB");

        assertThat(result.out()).isEqualTo("{\"granted\":true,\"remaining\":7}\n");
    }

    @Test
    void aSignalStopsARunThatWaitsForItsNextLine() {
        try (Call call = new Call(
                command("run keyed-counter").redirectError(folder.resolve("err").toFile()))) {
            call.runUntil(() -> size("err") > 0);
            call.signal("TERM");

            call.await().exits(1);
            assertThat(folder.resolve("err")).content().contains("standard input", "Stopped");
        }
    }

    @Test
    void aPipelineWithTwoInputsIsRefused() throws IOException {
        writePipeline("Two", """
                p.read(dev.weir.host.Input.of("left", String.class));
                p.read(dev.weir.host.Input.of("right", String.class));
                """);

        weir("run Two.java").exits(2).says("one input", "left, right");
    }
}
