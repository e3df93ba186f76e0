package dev.weir.json;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** A list or a set, as an array. */
final class ArrayBinding extends Binding {
    private final Binding element;
    private final boolean isSet;

    ArrayBinding(Binding element, boolean isSet) {
        this.element = element;
        this.isSet = isSet;
    }

    @Override
    Object read(JsonInput in) {
        in.expect(JsonToken.START_ARRAY, "an array");
        List<@Nullable Object> elements = new ArrayList<>();
        while (in.parser.nextToken() != JsonToken.END_ARRAY) {
            elements.add(element.read(in));
        }
        return isSet
                ? Collections.unmodifiableSet(new LinkedHashSet<>(elements))
                : Collections.unmodifiableList(elements);
    }

    @Override
    void write(Object value, JsonOutput out) {
        out.generator.writeStartArray();
        for (Object item : (Collection<?>) value) {
            out.value(element, item);
        }
        out.generator.writeEndArray();
    }
}
