package dev.weir.sql;

import dev.weir.error.WeirException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** Reads JSON as plain values. Numbers stay text, so that only their column's type decides what they are. */
final class JsonRows {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final RowAssembly rows;

    /** Those of the line before, which most lines share. */
    private @Nullable List<Object> names;

    private int[] places = {};

    private JsonRows(RowAssembly rows) {
        this.rows = rows;
    }

    static void read(Path path, RowAssembly rows) throws IOException {
        JsonRows reading = new JsonRows(rows);
        try (BufferedReader lines = Files.newBufferedReader(path)) {
            long number = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String text = ++number == 1 && line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
                if (!text.isBlank()) {
                    reading.add(number, text);
                }
            }
        } catch (CharacterCodingException e) {
            throw rows.badFile("It is not UTF-8. Save it as that.");
        }
    }

    private void add(long number, String line) {
        Object parsed;
        try {
            parsed = parse(line);
        } catch (WeirException malformed) {
            throw rows.file().badRow(number, String.valueOf(malformed.getMessage()));
        }
        if (!(parsed instanceof Map<?, ?> object)) {
            throw rows.file().badRow(number, "It is not a JSON object. Write one object on each line.");
        }
        List<Object> given = new ArrayList<>(object.keySet());
        if (!given.equals(names)) {
            places = rows.match(
                    given.stream().map(String.class::cast).toList(),
                    problem -> rows.file().badRow(number, problem));
            names = given;
        }
        rows.add(number, places, new ArrayList<>(object.values()), false);
    }

    static @Nullable Object parse(String text) {
        try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            Object value = json.nextToken() == null ? null : valueAt(json);
            if (json.nextToken() != null) {
                throw new WeirException("More follows the JSON value.");
            }
            return value;
        } catch (JacksonException e) {
            throw new WeirException("It is not valid JSON: " + e.getOriginalMessage() + ".", e);
        }
    }

    private static @Nullable Object valueAt(JsonParser json) {
        return switch (json.currentToken()) {
            case START_OBJECT -> objectAt(json);
            case START_ARRAY -> arrayAt(json);
            case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
            case VALUE_NULL -> null;
            default -> json.getString();
        };
    }

    private static Object objectAt(JsonParser json) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            json.nextToken();
            members.put(name, valueAt(json));
        }
        return members;
    }

    private static Object arrayAt(JsonParser json) {
        List<@Nullable Object> elements = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            elements.add(valueAt(json));
        }
        return elements;
    }
}
