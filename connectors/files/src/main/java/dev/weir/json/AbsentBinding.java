package dev.weir.json;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** A value that may be absent, which JSON spells null, and Java null or an empty {@link Optional}. */
final class AbsentBinding extends Binding {
    private final Binding element;
    private final boolean optional;

    AbsentBinding(Binding element, boolean optional) {
        this.element = element;
        this.optional = optional;
    }

    @Nullable
    Object absent() {
        return optional ? Optional.empty() : null;
    }

    @Override
    @Nullable
    Object read(JsonInput in) {
        if (in.parser.hasToken(JsonToken.VALUE_NULL)) {
            return absent();
        }
        Object value = element.read(in);
        return optional ? Optional.ofNullable(value) : value;
    }

    @Override
    void write(Object value, JsonOutput out) {
        Object present = optional ? ((Optional<?>) value).orElse(null) : value;
        if (present == null) {
            writeNull(out);
        } else {
            element.write(present, out);
        }
    }

    @Override
    void writeNull(JsonOutput out) {
        out.generator.writeNull();
    }
}
