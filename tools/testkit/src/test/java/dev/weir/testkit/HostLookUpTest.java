package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.host.Input;
import dev.weir.stream.KeyedState;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HostLookUpTest {
    record Get(int client, String counter) {}

    private static final Input<String, Void> INCREMENTS = Input.of("increments", String.class);
    private static final Input<Get, Long> GETS = Input.of("gets", Get.class, Long.class);

    private static final Dataflow COUNTER = (p, params) -> {
        KeyedState<String, Long> counts = p.read(INCREMENTS).keyBy(name -> name).count("counts");
        counts.regroup(count -> count).count("histogram");
        counts.intoSingleton("all");
        p.read(GETS)
                .keyBy(Get::client)
                .lookUp("answers", Get::counter, counts.live("a get may race other clients"), (get, n) -> n.orElse(0L))
                .replyTo(GETS);
    };

    @Test
    void aRequestAfterAnAcknowledgementSeesTheWrite(@TempDir Path folder) {
        try (Job job = Weir.start(COUNTER, Options.stateIn(folder).workers(3))) {
            CompletableFuture.allOf(IntStream.range(0, 4)
                            .mapToObj(client -> CompletableFuture.runAsync(
                                    () -> countTo50(job, client), task -> new Thread(task).start()))
                            .toArray(CompletableFuture[]::new))
                    .join();
            assertThat(job.state("histogram").get(50L)).contains(4L);
            assertThat(job.state("histogram").get(49L)).isEmpty();
            assertThat(job.state("all").get(0)).contains(Map.of("c0", 50L, "c1", 50L, "c2", 50L, "c3", 50L));
        }
    }

    private static void countTo50(Job job, int client) {
        for (long sent = 0; sent < 50; sent++) {
            assertThat(job.input(GETS).ask(new Get(client, "c" + client)).join())
                    .isEqualTo(sent);
            job.input(INCREMENTS).send("c" + client).join();
        }
    }
}
