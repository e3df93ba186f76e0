package dev.weir.server;

import static dev.weir.server.Served.json;
import static dev.weir.server.Shop.order;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Summary;
import dev.weir.status.Backpressure;
import dev.weir.status.WatermarkStatus;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class OpenApiTest {
    @TempDir
    Path folder;

    private Served shop;
    private JsonNode document;

    @BeforeEach
    void start() {
        shop = Served.start(new Shop(), folder);
        document = json(shop.get("/openapi.json"));
    }

    @AfterEach
    void stop() {
        shop.close();
    }

    @Test
    void describesEveryRouteAndNoOther() {
        List<String> described = new ArrayList<>();
        document.get("paths")
                .forEachEntry((path, methods) -> methods.propertyNames()
                        .forEach(method -> described.add(method.toUpperCase(Locale.ROOT) + " " + path)));

        try (Api api = new Api(shop.job(), Duration.ofSeconds(1), 0, () -> {})) {
            assertThat(api.routes())
                    .extracting(route -> route.method() + " " + route.path())
                    .containsExactlyInAnyOrderElementsOf(described);
        }
    }

    @Test
    void answersHaveTheDescribedFields() {
        shop.get("/api/status");
        HttpResponse<String> failed = shop.post("/api/inputs/orders", order("ann", "tea", 1) + order("ann", "tea", 0));
        assertFits(json(failed), document.at("/components/schemas/Problem"));

        for (String path :
                List.of("/api/inputs", "/api/keys", "/api/tables", "/api/rejected", "/api/status", "/health")) {
            assertFits(json(shop.get(path + "?key=ann")), schemaOf(path, "get"));
        }
        assertFits(
                json(shop.get("/api/states/by_units?limit=1")),
                schemaOf("/api/states/{name}", "get").at("/anyOf/0"));
        assertFits(json(shop.post("/api/sql?format=grid", "from by_units")), schemaOf("/api/sql", "post"));
        assertFits(json(shop.post("/api/stop", "")), schemaOf("/api/stop", "post"));
    }

    @Test
    void listsEveryConstantOfAStatus() {
        JsonNode schemas = document.at("/components/schemas");
        assertLists(schemas.at("/Status/properties/status"), Summary.Status.values());
        assertLists(schemas.at("/Status/properties/backpressure"), Backpressure.values());
        assertLists(schemas.at("/Step/properties/watermark/properties/reason"), WatermarkStatus.Reason.values());
    }

    private static void assertLists(JsonNode schema, Enum<?>[] constants) {
        assertThat(schema.get("enum"))
                .extracting(JsonNode::asString)
                .isEqualTo(Arrays.stream(constants).map(Enum::name).toList());
    }

    private JsonNode schemaOf(String path, String method) {
        return document.get("paths").get(path).get(method).at("/responses/200/content/application~1json/schema");
    }

    private void assertFits(JsonNode value, JsonNode schema) {
        if (schema.has("$ref")) {
            assertFits(value, document.at(schema.get("$ref").asString().substring(1)));
            return;
        }
        String type = value.isIntegralNumber()
                ? "integer"
                : value.getNodeType().name().toLowerCase(Locale.ROOT);
        assertThat(schema.get("type").toString()).as("the type of %s", value).contains(type);
        if (schema.has("enum")) {
            assertThat(schema.get("enum")).contains(value);
        } else if (schema.has("items")) {
            value.forEach(item -> assertFits(item, schema.get("items")));
        } else if (value.isObject() && schema.has("properties")) {
            assertThat(value.propertyNames())
                    .containsExactlyElementsOf(schema.get("properties").propertyNames());
            value.forEachEntry(
                    (name, field) -> assertFits(field, schema.get("properties").get(name)));
        }
    }
}
