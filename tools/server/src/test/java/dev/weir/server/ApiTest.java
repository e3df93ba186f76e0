package dev.weir.server;

import static dev.weir.server.Served.assertProblem;
import static dev.weir.server.Served.encoded;
import static dev.weir.server.Served.json;
import static dev.weir.server.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Summary;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class ApiTest {
    private static final String ORDERS = "/api/inputs/orders";
    private static final List<String> ODD_KEYS = List.of(
            "a/b", "<b>x</b>", "50% + 1;2", "a?b#c", "é 😀", "back\\slash", "line\nbreak", "'\"", "NULL", " a, b}");

    @TempDir
    Path folder;

    private Served shop;

    @BeforeEach
    void start() {
        shop = Served.start(new Shop(), folder);
    }

    @AfterEach
    void stop() {
        shop.close();
    }

    @Test
    void answersAnEventWithItsReplyAndShowsItsRow() {
        assertThat(shop.post(ORDERS, "{\n \"customer\": \"ann\",\n \"item\": \"tea\", \"units\": 2\n}")
                        .body())
                .isEqualTo("{\"orders\":1,\"units\":2}\n");

        assertThat(shop.get("/api/states/shop_basket/ann").body())
                .isEqualTo("{\"_key\":\"ann\",\"orders\":1,\"units\":2}");
        assertThat(shop.get("/api/states/shop_items/ann").body()).isEqualTo("{\"_key\":\"ann\",\"value\":{\"tea\":2}}");
        assertThat(shop.get("/api/states/by_units/2").body()).isEqualTo("{\"_key\":2,\"count\":1}");
        assertThat(shop.get("/api/states/by_line/" + encoded("{\"customer\":\"ann\",\"units\":2}"))
                        .body())
                .endsWith("\"count\":1}");
        assertThat(shop.get("/api/states/hourly/tea").body()).contains("1970-01-01T01:00:00Z");
        assertProblem(shop.get("/api/states/shop_basket/bob"), 404, "no key bob");
        assertProblem(shop.get("/api/states/by_units/two"), 400, "'two' is not a key of by_units");
        assertProblem(shop.get("/api/states/nothing/ann"), 404, "shop_basket");
    }

    @Test
    void findsKeysOfAnyText() {
        for (String key : ODD_KEYS) {
            shop.post(ORDERS, order(key, "tea", 1));
            assertThat(json(shop.get("/api/states/shop_basket/" + encoded(key)))
                            .path("_key")
                            .asString())
                    .isEqualTo(key);
        }
        for (String key : List.of("", ".", "..", "nul\0")) {
            shop.post(ORDERS, order(key, "tea", 1));
            assertThat(json(shop.get("/api/states/shop_basket?key=" + encoded(key)))
                            .get("_key")
                            .asString())
                    .isEqualTo(key);
        }
    }

    @Test
    void takesLinesAllOrNothingAndOnlyOnce() {
        String good = order("ann", "tea", 1) + "\r\n\n" + order("ann", "jam", 2) + "\n";
        assertProblem(
                shop.post(ORDERS, good + "{\"customer\":\"ann\",\"item\":\"x\",\"units\":\"many\"}"), 400, "Line 4: ");
        assertProblem(shop.post(ORDERS, good + "{\"customer\":\"ann\",\"item\":\"x\"}"), 400, "units");
        assertProblem(shop.post(ORDERS, good + "{\"customer\":ann}"), 400, "'customer'");
        assertProblem(shop.post(ORDERS, good, "Idempotency-Key", "k".repeat(257)), 400, "256");
        assertProblem(shop.post(ORDERS, " "), 400, "empty");
        assertThat(shop.get("/api/states/shop_basket/ann").statusCode()).isEqualTo(404);

        for (int attempt = 0; attempt < 2; attempt++) {
            assertThat(shop.post(ORDERS, good, "Idempotency-Key", "once").body())
                    .isEqualTo("{\"orders\":1,\"units\":1}\n{\"orders\":2,\"units\":3}\n");
        }
    }

    @Test
    void saysWhichEventsAStepRefused() {
        assertThat(shop.get("/api/rejected").body()).isEqualTo("[]");
        assertProblem(shop.post(ORDERS, order("ann", "tea", 0)), 422, "<i>no units</i>");
        HttpResponse<String> mixed = shop.post(ORDERS, order("ann", "tea", 1) + "\n\n" + order("bob", "tea", 0));

        assertProblem(mixed, 422, "1 of 2");
        assertThat(json(mixed).at("/failures/0/event").asInt()).isEqualTo(2);
        assertThat(json(mixed).at("/failures/0/line").asInt()).isEqualTo(3);
        assertThat(json(mixed).get("failures")).hasSize(1);
        assertThat(json(mixed).get("replies").toString()).isEqualTo("[{\"orders\":1,\"units\":1},null]");
        JsonNode rejected = json(shop.get("/api/rejected?limit=1"));
        assertThat(rejected).hasSize(1);
        assertThat(rejected.at("/0/text").asString()).contains("bob");
        assertThat(rejected.at("/0/cause").asString()).contains("no units");
    }

    @Test
    void aRetryRepeatsOnlyTheAnswerAndAKeyIsRefusedForAnotherNumberOfEvents() {
        String good = order("ann", "tea", 1);
        String mended = order("bob", "tea", 2);
        for (String second : List.of(order("bob", "tea", 0), order("bob", "tea", 0), mended)) {
            HttpResponse<String> answer = shop.post(ORDERS, good + second, "Idempotency-Key", "pair");
            assertProblem(answer, 422, "1 of 2");
            assertThat(json(answer).at("/failures/0/detail").asString()).contains("id pair, event 2", "no units");
            assertThat(json(answer).get("replies").toString()).isEqualTo("[{\"orders\":1,\"units\":1},null]");
            shop.close();
            start();
        }
        assertProblem(shop.post(ORDERS, mended, "Idempotency-Key", "pair"), 409, "No event was taken");
        assertProblem(shop.post(ORDERS, good + mended + mended, "Idempotency-Key", "pair"), 409, "No event was taken");

        assertThat(shop.get("/api/states/shop_basket/bob").statusCode()).isEqualTo(404);
        assertThat(shop.get("/api/states/by_units/0").body())
                .as("what another step made of the failed event")
                .endsWith("\"count\":1}");
        assertThat(shop.post(ORDERS, good + mended, "Idempotency-Key", "new").body())
                .isEqualTo("{\"orders\":2,\"units\":2}\n{\"orders\":1,\"units\":2}\n");
    }

    @Test
    void streamsCommittedChangesUntilTheJobEnds() throws IOException, InterruptedException {
        HttpResponse<Stream<String>> stream =
                Served.HTTP.send(shop.request("/api/changes/shop_basket").build(), HttpResponse.BodyHandlers.ofLines());
        shop.post(ORDERS, order("a\n\nevent: end", "tea", 2));
        shop.post(ORDERS, order("a\n\nevent: end", "tea", -2));
        shop.job().close();

        assertThat(stream.body().filter(line -> line.length() > 1))
                .containsExactly(
                        "event: ready",
                        "data: {}",
                        "event: change",
                        "data: {\"_key\":\"a\\n\\nevent: end\",\"orders\":1,\"units\":2}",
                        "event: remove",
                        "data: {\"_key\":\"a\\n\\nevent: end\"}",
                        "event: end",
                        "data: {}");
        assertProblem(shop.get("/api/changes/shop_items"), 400, "several rows");
    }

    @Test
    void showsStatusAndMetrics() {
        shop.get("/api/status");
        shop.post(ORDERS, order("ann", "tea", 2) + order("ann", "tea", 2));
        shop.job().close();

        JsonNode status = json(shop.get("/api/status"));
        assertThat(status.at("/steps/0/watermark/split").asString()).isEqualTo("events");
        assertThat(status.get("hotKeys"))
                .extracting(hot -> hot.get("key").asString())
                .containsExactly("tea", "2", "{\"customer\":\"ann\",\"units\":2}", "ann");
        assertThat(shop.get("/metrics").body())
                .contains(
                        "# TYPE weir_step_records_in_total counter\n",
                        "weir_step_records_in_total{step=\"shop\"} 2.0\n",
                        "weir_table_rows{table=\"shop_items\"} 1.0\n",
                        "weir_step_watermark_seconds{step=\"shop\"} 2.0\n",
                        "weir_running 0.0\n");
    }

    @Test
    void pausesResumesAndStops() {
        assertThat(json(shop.post("/api/pause", "")).get("paused").asBoolean()).isTrue();
        CompletableFuture<HttpResponse<String>> waiting = shop.postAsync(ORDERS, order("ann", "tea", 1));
        assertThat(json(shop.post("/api/resume", "")).get("paused").asBoolean()).isFalse();
        assertThat(waiting.join().statusCode()).isEqualTo(200);
        assertThat(json(shop.get("/health")).get("status").asString()).isEqualTo("RUNNING");

        assertThat(json(shop.post("/api/stop", "")).get("status").asString()).isEqualTo("STOPPED");
        assertThat(shop.server().stoppedByClient()).isDone();
        assertProblem(shop.get("/health"), 503, "stopped");
        assertProblem(shop.post(ORDERS, order("ann", "tea", 1)), 503, "stopped");
        assertThat(shop.get("/api/states/shop_basket/ann").body()).contains("\"orders\":1");
    }

    @Test
    void finishingFiresTimersAndLeavesTheStateToBeRead() throws InterruptedException {
        shop.post(ORDERS, order("ann", "tea", 1));
        shop.post("/api/finish", "");

        assertThat(shop.job().await().status()).isEqualTo(Summary.Status.FINISHED);
        assertThat(shop.get("/health").statusCode()).isEqualTo(200);
        assertThat(shop.get("/api/states/shop_basket/ann").body()).contains("\"orders\":1");
        assertThat(shop.get("/metrics").body()).contains("weir_table_rows{table=\"shop_reminder\"} 0.0\n");
    }
}
