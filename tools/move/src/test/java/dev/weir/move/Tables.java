package dev.weir.move;

import dev.weir.core.plan.StateSpec;
import dev.weir.sql.StateTables;
import dev.weir.sql.TextFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What folders hold, in forms that can be compared. */
final class Tables {
    private Tables() {}

    /** By SQL: every state with its upkeep, and the rejected records without their numbers and places. */
    static Map<String, String> of(Path folder) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (StateTables tables = StateTables.read(folder)) {
            for (String name : tables.names()) {
                if (!name.startsWith("weir_") || StateSpec.isUpkeep(name) || name.equals("weir_states")) {
                    texts.put(name, query(tables, "SELECT * FROM \"" + name + "\" ORDER BY ALL"));
                }
            }
            texts.put("weir_rejected", query(tables, "SELECT step, reason, text FROM weir_rejected ORDER BY ALL"));
        }
        return texts;
    }

    private static String query(StateTables tables, String sql) throws IOException {
        StringWriter text = new StringWriter();
        tables.sql(sql).print(text, TextFormat.JSON);
        return text.toString();
    }

    /** Each file's name and a hash of its bytes. */
    static Map<Path, Integer> filesIn(Path folder) throws IOException {
        Map<Path, Integer> hashes = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                hashes.put(file, Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return hashes;
    }
}
