package dev.weir.json;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** A map whose keys cannot be the names in an object, as an array of pairs. */
final class PairsBinding extends Binding {
    private static final String PAIR = "an array of a key and a value";

    private final Binding keys;
    private final Binding values;

    PairsBinding(Binding keys, Binding values) {
        this.keys = keys;
        this.values = values;
    }

    @Override
    Object read(JsonInput in) {
        in.expect(JsonToken.START_ARRAY, "an array of [key, value] pairs");
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        while (in.parser.nextToken() != JsonToken.END_ARRAY) {
            in.expect(JsonToken.START_ARRAY, PAIR);
            Object key = half(keys, in);
            if (map.containsKey(key)) {
                throw in.error("repeats an earlier key of its map");
            }
            map.put(key, half(values, in));
            if (in.parser.nextToken() != JsonToken.END_ARRAY) {
                throw in.error("is one too many for " + PAIR);
            }
        }
        return Collections.unmodifiableMap(map);
    }

    private static @Nullable Object half(Binding binding, JsonInput in) {
        if (in.parser.nextToken() == JsonToken.END_ARRAY) {
            throw in.error("is too short for " + PAIR);
        }
        return binding.read(in);
    }

    @Override
    void write(Object value, JsonOutput out) {
        out.generator.writeStartArray();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
            out.generator.writeStartArray();
            out.value(keys, entry.getKey());
            out.value(values, entry.getValue());
            out.generator.writeEndArray();
        }
        out.generator.writeEndArray();
    }
}
