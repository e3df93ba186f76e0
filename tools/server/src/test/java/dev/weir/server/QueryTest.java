package dev.weir.server;

import static dev.weir.server.Served.assertProblem;
import static dev.weir.server.Served.json;
import static dev.weir.server.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** These tests only read, and so share a server and its process for queries. */
@Timeout(60)
class QueryTest {
    @TempDir
    static Path folder;

    private static Served shop;

    @BeforeAll
    static void start() {
        shop = Served.start(new Shop(), folder);
        List<String> keys = List.of("'\"", "NULL", " a, b}");
        String many = IntStream.range(0, 9)
                .mapToObj(n -> order(keys.get(Math.min(n % 5, 2)), "item" + n, n % 4 * 7 + 1))
                .collect(Collectors.joining("\n"));
        shop.post(
                "/api/inputs/orders",
                many
                        + order("a/b", "tea", 1)
                        + order("a/b", "jam", 1)
                        + order("=ann", "tea", 2)
                        + order("bob", "tea", 3));
    }

    @AfterAll
    static void stop() {
        shop.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop_items", "by_line", "by_units"})
    void listsEveryRowOncePageByPage(String table) {
        List<String> listed = new ArrayList<>();
        String after = "";
        while (after != null) {
            JsonNode page = json(shop.get("/api/states/" + table + "?limit=2" + after));
            page.get("rows").forEach(row -> listed.add(row.toString()));
            after = page.hasNonNull("next") ? "&after=" + page.get("next").asString() : null;
        }
        assertThat(listed)
                .hasSizeGreaterThan(2)
                .isEqualTo(shop.post("/api/sql", "from " + table + " order by all")
                        .body()
                        .lines()
                        .toList());
    }

    @Test
    void showsSchemasAndAllThatAKeyHolds() {
        assertThat(shop.get("/api/tables").body())
                .contains("{\"name\":\"by_units\",\"columns\":[{\"name\":\"_key\",\"type\":\"INTEGER\"}");
        assertThat(json(shop.get("/api/keys?key=a%2Fb")))
                .extracting(found -> found.get("table").asString() + " "
                        + found.get("kind").asString() + " " + found.get("rows").size())
                .containsExactlyInAnyOrder("shop_basket VALUE 1", "shop_items MAP 2", "shop_reminder EVENT_TIMER 1");
        assertThat(json(shop.get("/api/inputs")).at("/0/event").asString()).contains("customer");
        assertProblem(shop.get("/api/states/by_units?after=*"), 400, "'after'");
        assertProblem(shop.get("/api/states/by_units?limit=0"), 400, "limit");
        assertProblem(shop.get("/api/states/nothing"), 404, "by_units");
    }

    @Test
    void runsQueriesAndSaysWhenAResultIsCut() {
        String query = "select _key, units from shop_basket where _key in ('=ann', 'bob') order by units desc;";

        HttpResponse<String> whole = shop.post("/api/sql?limit=2", query);
        assertThat(whole.body()).isEqualTo("{\"_key\":\"bob\",\"units\":3}\n{\"_key\":\"=ann\",\"units\":2}\n");
        assertThat(whole.headers().firstValue("Weir-Cut")).isEmpty();
        HttpResponse<String> cut = shop.post("/api/sql?limit=1", query);
        assertThat(cut.body()).isEqualTo("{\"_key\":\"bob\",\"units\":3}\n{\"weir_cut\":1}\n");
        assertThat(cut.headers().firstValue("Weir-Cut")).contains("1");
        assertThat(json(shop.post("/api/sql?limit=1&format=grid", query))
                        .get("cut")
                        .asBoolean())
                .isTrue();
        assertThat(shop.post("/api/sql", query, "Accept", "text/csv").body()).isEqualTo("_key,units\nbob,3\n'=ann,2\n");
        assertThat(shop.post("/api/sql", "describe by_units").body()).contains("BIGINT");
        assertThat(shop.post("/api/sql", "show tables -- all").body()).contains("by_line");
        assertThat(shop.post("/api/sql", "select 1 as a, 2 as a").body()).isEqualTo("{\"a\":1,\"a_1\":2}\n");
        assertProblem(shop.post("/api/sql", "from nothing"), 400, "shop_basket");
        assertProblem(shop.post("/api/sql", "select 1; select 2"), 400, "one statement");
        assertProblem(shop.post("/api/sql", "from read_text('" + folder.resolve("head") + "')"), 400, "");
        assertProblem(shop.post("/api/sql?format=xml", query), 400, "arrow");
    }

    @Test
    void givesArrowOnRequest() throws IOException, InterruptedException {
        HttpRequest request = shop.request("/api/sql?limit=3", "Accept", "application/vnd.apache.arrow.stream")
                .POST(HttpRequest.BodyPublishers.ofString("select [range] as numbers from range(5)"))
                .build();
        HttpResponse<InputStream> response = Served.HTTP.send(request, HttpResponse.BodyHandlers.ofInputStream());

        assertThat(response.headers().firstValue("Weir-Cut")).contains("3");
        try (RootAllocator allocator = new RootAllocator();
                ArrowStreamReader batches = new ArrowStreamReader(response.body(), allocator)) {
            assertThat(batches.loadNextBatch()).isTrue();
            assertThat(batches.getVectorSchemaRoot().contentToTSVString()).isEqualTo("numbers\n[0]\n[1]\n[2]\n");
            assertThat(batches.loadNextBatch()).isFalse();
        }
    }
}
