package dev.weir.server;

import static dev.weir.server.Served.assertProblem;
import static dev.weir.server.Served.queryProcesses;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.examples.KeyedCounter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class QueryProcessTest {
    private static final long MEMORY_BYTES = 512L << 20;

    /** Makes 2,000 texts of a megabyte at once, none of which DuckDB counts. */
    private static final String HUNGRY = """
            select max(len(replace(replace(range || 'x', 'x', repeat('y', 1000)), 'y', repeat('z', 1000))))
            from range(2000)""";

    @TempDir
    Path folder;

    @Test
    void aQueryThatTakesTooMuchMemoryEndsOnlyItself() throws InterruptedException {
        try (Served counter = Served.start(
                new KeyedCounter(),
                Options.stateIn(folder),
                ServerOptions.port(0).queryMemory(MEMORY_BYTES))) {
            assertThat(queryProcesses()).isEmpty();
            assertProblem(counter.post("/api/sql", HUNGRY), 400, "limit of 512 MiB of memory");
            assertThat(queryProcesses()).isEmpty();

            assertCountIsSeen(counter, 1);
            List<ProcessHandle> warm = queryProcesses();
            for (int count = 2; count <= 5; count++) {
                assertCountIsSeen(counter, count);
            }
            assertThat(queryProcesses()).hasSize(1).isEqualTo(warm);
            counter.job().finish();
            counter.job().await();
            assertThat(counter.post("/api/sql", "select count from counts").body())
                    .isEqualTo("{\"count\":5}\n");

            assertProblem(counter.post("/api/sql", "select repeat('x', 100000) from range(200)"), 422, "over 16 MiB");
            assertProblem(counter.post("/api/sql", "select error(repeat('x', 17000000))"), 422, "over 16 MiB");
            assertProblem(
                    counter.post("/api/sql", "select repeat('x', 1000) || range from range(1000000) order by all"),
                    400,
                    "which can use the disk");
        }
        assertThat(queryProcesses()).isEmpty();
    }

    private static void assertCountIsSeen(Served counter, int count) {
        counter.post("/api/inputs/increments", "{\"counter\":\"home\"}");
        assertThat(counter.post("/api/sql", "select count from counts").body())
                .isEqualTo("{\"count\":" + count + "}\n");
    }

    @Test
    void anIdleProcessIsEnded() throws TimeoutException, InterruptedException {
        try (Job job = Weir.start(new KeyedCounter(), Options.stateIn(folder));
                QueryProcesses processes = new QueryProcesses(job.stateFolder(), MEMORY_BYTES, Duration.ofMillis(10))) {
            Answer answer = processes.ask(new Sql("select 1 as one", Sql.Format.JSON, 1), Duration.ofMinutes(1));

            assertThat(new String(answer.body(), UTF_8)).isEqualTo("{\"one\":1}\n");
            await().until(() -> queryProcesses().isEmpty());
        }
    }
}
