package dev.weir.server;

import static dev.weir.server.Served.assertProblem;
import static dev.weir.server.Served.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.Options;
import dev.weir.examples.KeyedCounter;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class OverloadTest {
    private static final String INCREMENTS = "/api/inputs/increments";
    private static final String HOME = "{\"counter\":\"home\"}\n";
    static final String ENDLESS = "select sum(hash(range)) from range(1000000000000000)";

    @TempDir
    Path folder;

    private static String post(String path, String headers) {
        return "POST " + path + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\n\r\n";
    }

    private static void assertCounts(Served counter, int expected) {
        assertThat(counter.post(INCREMENTS, HOME).statusCode()).isEqualTo(204);
        assertThat(json(counter.get("/api/states/counts/home")).get("count").asInt())
                .isEqualTo(expected);
    }

    @SuppressWarnings("unchecked")
    private static HttpResponse<String> firstOf(List<CompletableFuture<HttpResponse<String>>> answers) {
        return (HttpResponse<String>) CompletableFuture.anyOf(answers.toArray(CompletableFuture<?>[]::new))
                .join();
    }

    @Test
    void aBodyOverTheLimitIsRefused() throws IOException {
        int tooMany = Upload.MAX_BYTES + 1;
        try (Served counter = Served.start(new KeyedCounter(), folder)) {
            assertThat(RawClient.headOf(counter, post(INCREMENTS, "Content-Length: " + tooMany)))
                    .startsWith("HTTP/1.1 413");
            assertThat(RawClient.headOf(
                            counter,
                            post("/api/sql", "Transfer-Encoding: chunked") + Integer.toHexString(tooMany) + "\r\n"
                                    + " ".repeat(tooMany)))
                    .startsWith("HTTP/1.1 413");
            assertProblem(counter.post(INCREMENTS, HOME.repeat(EventReader.MAX_EVENTS + 1)), 413, "10000 events");
            assertProblem(counter.post(INCREMENTS, "[".repeat(100_000)), 400, "not valid JSON");
            assertCounts(counter, 1);
        }
    }

    @Test
    void busyConnectionsOutlastAnswersWithoutABody() throws IOException {
        String read = "GET /api/states/counts/home HTTP/1.1\r\nHost: localhost\r\n\r\n";
        List<RawClient> clients = new ArrayList<>();
        try (Served counter = Served.start(new KeyedCounter(), folder)) {
            assertCounts(counter, 1);
            while (clients.size() < 32) {
                clients.add(new RawClient(counter, read));
            }
            for (int round = 0; round < 200; round++) {
                for (RawClient client : clients) {
                    assertThat(client.readUntil("}")).endsWith("\"count\":1}");
                    client.send("GET /ping HTTP/1.1\r\nHost: localhost\r\n\r\n");
                }
                for (RawClient client : clients) {
                    assertThat(client.readUntil("\r\n\r\n")).startsWith("HTTP/1.1 204");
                    client.send(read);
                }
            }
        } finally {
            for (RawClient client : clients) {
                client.close();
            }
        }
    }

    @Test
    void aFullInputRefusesAWholeRequestAtOnce() {
        try (Served counter = Served.start(new KeyedCounter(), folder)) {
            counter.post("/api/pause", "");
            counter.get("/api/states/counts/home");
            var both = Stream.generate(() -> counter.postAsync(INCREMENTS, HOME.repeat(10_000)))
                    .limit(2)
                    .toList();

            assertProblem(firstOf(both), 429, "input is full");
            assertThat(firstOf(both).headers().firstValue("Retry-After")).contains("1");
            counter.post("/api/resume", "");
            assertThat(both).extracting(answer -> answer.join().statusCode()).containsExactlyInAnyOrder(204, 429);
            assertCounts(counter, 10_001);
        }
    }

    @Test
    void thePipelineGoesOnBesideEndlessQueries() {
        List<CompletableFuture<HttpResponse<String>>> queries;
        Path temporary;
        try (Served counter = Served.start(
                new KeyedCounter(),
                Options.stateIn(folder),
                ServerOptions.port(0).queryTime(Duration.ofHours(1)))) {
            queries = Stream.generate(() -> counter.postAsync("/api/sql", ENDLESS))
                    .limit(Queries.MAX_ADMITTED + 1)
                    .toList();
            assertProblem(firstOf(queries), 429, "queries are in progress");

            for (int count = 1; count <= 20; count++) {
                assertCounts(counter, count);
            }
            assertThat(queries).filteredOn(CompletableFuture::isDone).hasSize(1);
            await().until(() -> !Served.queryProcesses().isEmpty());
            temporary = temporaryFolderOf(Served.queryProcesses().get(0));
            assertThat(temporary).isDirectory();
        }
        assertThat(queries).extracting(query -> query.join().statusCode()).containsOnly(429, 503);
        assertThat(Served.queryProcesses()).isEmpty();
        assertThat(temporary).doesNotExist();
    }

    private static Path temporaryFolderOf(ProcessHandle process) {
        return Path.of(process.info().commandLine().orElseThrow().replaceAll(".*tmpdir=(.*?) --.*", "$1"));
    }

    @Test
    void aQueryIsCancelledAtTheTimeLimit() {
        try (Served counter = Served.start(
                new KeyedCounter(),
                Options.stateIn(folder),
                ServerOptions.port(0).queryTime(Duration.ofMillis(300)))) {
            assertProblem(counter.post("/api/sql", ENDLESS), 504, "300 ms");
            assertThat(Served.queryProcesses()).isEmpty();
        }
    }

    @Test
    void aStreamThatIsNotReadIsCutAfterWholeEvents() throws Exception {
        try (Served counter = Served.start(new KeyedCounter(), folder);
                Stream<String> stream = Served.HTTP
                        .send(counter.request("/api/changes/counts").build(), HttpResponse.BodyHandlers.ofLines())
                        .body()) {
            String longKey = "k".repeat(1 << 20);
            for (int key = 0; key < 64; key++) {
                counter.post(INCREMENTS, "{\"counter\":\"" + key + longKey + "\"}");
            }
            assertCounts(counter, 1);

            List<String> lines = stream.filter(line -> line.length() > 1).toList();
            assertThat(lines.get(lines.size() - 2)).isEqualTo("event: cut");
            List<String> rows =
                    lines.stream().filter(line -> line.contains("_key")).toList();
            assertThat(rows.size()).isBetween(1, 63);
            for (int key = 0; key < rows.size(); key++) {
                assertThat(rows.get(key).replace(longKey, ""))
                        .isEqualTo("data: {\"_key\":\"" + key + "\",\"count\":1}");
            }
        }
    }

    @Test
    void clientsThatStallHoldUpNobodyElse() throws IOException {
        List<RawClient> stalled = new ArrayList<>();
        try (Served counter = Served.start(new KeyedCounter(), folder)) {
            try {
                stall(counter, stalled);
                String longKey = "k".repeat(1 << 20);
                for (int key = 0; key < 48; key++) {
                    assertThat(counter.post(INCREMENTS, "{\"counter\":\"" + key + longKey + "\"}")
                                    .statusCode())
                            .isEqualTo(204);
                }
                assertCounts(counter, 1);
                assertThat(counter.post("/api/sql", "select 1 as one").body()).isEqualTo("{\"one\":1}\n");
            } finally {
                for (RawClient client : stalled) {
                    client.close();
                }
            }
        }
    }

    /** More unfinished uploads than the server has threads; and results and a stream that fill their sockets. */
    private static void stall(Served counter, List<RawClient> stalled) throws IOException {
        for (int upload = 0; upload < 100; upload++) {
            stalled.add(new RawClient(counter, post(INCREMENTS, "Content-Length: 1000000") + HOME));
        }
        String query = "select repeat('x', 100000) from range(80)";
        List<String> unread = new ArrayList<>(Collections.nCopies(
                Queries.MAX_RUNNING, post("/api/sql", "Content-Length: " + query.length()) + query));
        unread.add("GET /api/changes/counts HTTP/1.1\r\nHost: localhost\r\n\r\n");
        for (String request : unread) {
            RawClient client = new RawClient(counter, request);
            stalled.add(client);
            assertThat(client.head()).startsWith("HTTP/1.1 200");
        }
    }
}
