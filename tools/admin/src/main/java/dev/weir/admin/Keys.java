package dev.weir.admin;

import dev.weir.error.ParameterException;
import dev.weir.error.WeirException;
import dev.weir.json.Json;
import dev.weir.store.Table;
import dev.weir.text.Spelling;
import dev.weir.type.DataType;
import dev.weir.type.Schema;
import java.util.Optional;

/** Keys as a person types them: text, numbers and times as they are, and anything with parts as JSON. */
final class Keys {
    private Keys() {}

    static Object parse(String table, Schema schema, String text) {
        DataType<Object> type = schema.toDataType();
        Optional<Spelling> spelling = Spelling.of(type);
        if (spelling.isPresent()) {
            Object key = spelling.get().parse(text);
            if (key == null) {
                throw refusal(table, text, "It must be " + spelling.get().description() + ".");
            }
            return key;
        }
        try {
            return Json.of(type).read(text);
        } catch (WeirException wrong) {
            throw refusal(table, text, "Write JSON for " + schema + ". " + wrong.getMessage());
        }
    }

    static String format(Table table, Object key) {
        return Json.of(table.key().toDataType()).write(key);
    }

    private static ParameterException refusal(String table, String text, String remedy) {
        return new ParameterException("'" + text + "' is not a key of " + table + ". " + remedy);
    }
}
