package dev.weir.csv;

import dev.weir.error.WeirException;
import dev.weir.json.Json;
import dev.weir.json.RawJson;
import dev.weir.text.FieldType;
import java.util.regex.Pattern;

/** A {@link RawJson} in a cell: JSON stands for itself, and any other text for a string. */
final class RawCells {
    private static final Pattern MAY_BE_JSON =
            Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?|true|false|null|[\\[{\"].*", Pattern.DOTALL);
    private static final Json<RawJson> ANY = Json.of(RawJson.class);
    private static final Json<String> STRING = Json.of(String.class);

    private RawCells() {}

    static boolean suit(FieldType type) {
        return type.present().javaClass() == RawJson.class;
    }

    static RawJson read(String cell) {
        if (MAY_BE_JSON.matcher(cell).matches()) {
            try {
                return ANY.read(cell);
            } catch (WeirException onlyBeginsSo) {
                return string(cell);
            }
        }
        return string(cell);
    }

    private static RawJson string(String text) {
        return ANY.read(STRING.write(text));
    }

    /** A string keeps its quotes only if it would be read as something else without them. */
    static String write(RawJson value) {
        String json = value.toString();
        String text = json.startsWith("\"") ? STRING.read(json) : json;
        return text.isBlank() || MAY_BE_JSON.matcher(text).matches() ? json : text;
    }
}
