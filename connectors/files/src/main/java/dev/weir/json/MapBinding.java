package dev.weir.json;

import dev.weir.text.Spelling;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** A map whose keys can be spelled as text, as an object. */
final class MapBinding extends Binding {
    private final Spelling keys;
    private final Binding values;

    MapBinding(Spelling keys, Binding values) {
        this.keys = keys;
        this.values = values;
    }

    @Override
    Object read(JsonInput in) {
        in.expect(JsonToken.START_OBJECT, "an object");
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (String name = in.parser.nextName(); name != null; name = in.parser.nextName()) {
            Object key = keys.parse(name);
            if (key == null) {
                throw in.error("is a key of a map, so its name must be " + keys.description());
            }
            if (map.containsKey(key)) {
                throw in.duplicate();
            }
            in.parser.nextToken();
            map.put(key, values.read(in));
        }
        return Collections.unmodifiableMap(map);
    }

    @Override
    void write(Object value, JsonOutput out) {
        out.generator.writeStartObject();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
            if (entry.getKey() == null) {
                throw out.error("has a null key, but the keys of its map are not nullable");
            }
            out.generator.writeName(keys.format(entry.getKey()));
            out.value(values, entry.getValue());
        }
        out.generator.writeEndObject();
    }
}
