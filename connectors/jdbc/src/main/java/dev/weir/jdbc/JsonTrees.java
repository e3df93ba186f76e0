package dev.weir.jdbc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Compares JSON by its content, since {@code jsonb} reorders fields and spells numbers its own way. */
final class JsonTrees {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonTrees() {}

    static Object of(String json) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
            return read(parser, parser.nextToken());
        }
    }

    private static Object read(JsonParser parser, JsonToken first) {
        if (first == JsonToken.START_OBJECT) {
            Map<String, Object> fields = new HashMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                fields.put(name, read(parser, parser.nextToken()));
            }
            return fields;
        } else if (first == JsonToken.START_ARRAY) {
            List<Object> elements = new ArrayList<>();
            for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                elements.add(read(parser, next));
            }
            return elements;
        } else if (first.isNumeric()) {
            return parser.getDecimalValue().stripTrailingZeros();
        }
        return first == JsonToken.VALUE_STRING ? parser.getString() : first;
    }
}
