package dev.weir.store;

import dev.weir.error.WeirException;
import dev.weir.type.Schema;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A segment's tables. Frames name a table by its index here. */
final class TableList {
    private final List<Table> tables;
    private final Map<String, Integer> indexes = new HashMap<>();

    TableList(List<Table> tables) {
        if (tables.size() > Frame.MAX_TABLES) {
            throw new WeirException("A state folder holds at most " + Frame.MAX_TABLES + " tables, not " + tables.size()
                    + ". Split the pipeline, or keep more in each state.");
        }
        this.tables = List.copyOf(tables);
        for (Table table : tables) {
            if (indexes.put(table.name(), indexes.size()) != null) {
                throw new IllegalArgumentException("Two tables are named " + table.name() + ".");
            }
        }
    }

    static TableList decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        List<Table> tables = new ArrayList<>();
        while (in.hasRemaining()) {
            String name = readText(in);
            Table.Kind kind = Table.Kind.valueOf(readText(in));
            Schema key = Schema.parse(readText(in));
            String subKey = readText(in);
            Schema value = Schema.parse(readText(in));
            String valueColumn = readText(in);
            tables.add(new Table(
                    name,
                    kind,
                    key,
                    subKey.isEmpty() ? Optional.empty() : Optional.of(Schema.parse(subKey)),
                    value,
                    valueColumn));
        }
        return new TableList(tables);
    }

    byte[] encode() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Table table : tables) {
            writeText(out, table.name());
            writeText(out, table.kind().name());
            writeText(out, table.key().toString());
            writeText(out, table.subKey().isPresent() ? table.subKey().get().toString() : "");
            writeText(out, table.value().toString());
            writeText(out, table.valueColumn());
        }
        return out.toByteArray();
    }

    List<Table> list() {
        return tables;
    }

    int size() {
        return tables.size();
    }

    Optional<Table> find(String name) {
        return Optional.ofNullable(indexes.get(name)).map(tables::get);
    }

    int indexOf(String name) {
        Integer index = indexes.get(name);
        if (index == null) {
            throw new IllegalArgumentException("The table " + name + " is not in the segment's table list.");
        }
        return index;
    }

    private static String readText(ByteBuffer in) {
        byte[] text = new byte[in.getInt()];
        in.get(text);
        return new String(text, StandardCharsets.UTF_8);
    }

    private static void writeText(ByteArrayOutputStream out, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeBytes(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.length)
                .array());
        out.writeBytes(bytes);
    }
}
