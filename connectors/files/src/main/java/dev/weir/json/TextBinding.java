package dev.weir.json;

import dev.weir.text.Spelling;
import dev.weir.type.DataType;
import tools.jackson.core.JsonToken;

/** A value that is spelled within a JSON string, such as a time or an enum's constant. */
final class TextBinding extends Binding {
    private final Spelling spelling;
    private final boolean isMoment;

    TextBinding(DataType<?> type) {
        this.spelling = Spelling.of(type).orElseThrow();
        this.isMoment = type.equals(DataType.INSTANT);
    }

    @Override
    Object read(JsonInput in) {
        Object value = in.parser.hasToken(JsonToken.VALUE_STRING) ? spelling.parse(in.parser.getString()) : null;
        if (value == null) {
            throw in.mismatch(spelling.description() + advice(in));
        }
        return value;
    }

    private String advice(JsonInput in) {
        return isMoment && in.parser.currentToken().isNumeric()
                ? ". The unit of an epoch number is not guessed: declare the field as a long, and convert it"
                : "";
    }

    @Override
    void write(Object value, JsonOutput out) {
        out.generator.writeString(spelling.format(value));
    }
}
