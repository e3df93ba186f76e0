package dev.weir.server;

import dev.weir.admin.StateReader;
import dev.weir.error.ParameterException;
import dev.weir.json.Json;
import dev.weir.json.RawJson;
import dev.weir.sql.Column;
import dev.weir.sql.Frame;
import dev.weir.sql.StateTables;
import dev.weir.sql.TextFormat;
import dev.weir.store.StoredState;
import dev.weir.store.Table;
import dev.weir.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The questions that need no SQL: the tables' schemas, their rows page by page, and all rows of one key. */
final class Browser {
    private static final int USUAL_ROWS = 100;
    private static final int MAX_ROWS = 10_000;
    private static final String REJECTED = "weir_rejected";

    record Described(String name, List<Column> columns) {}

    record Page(List<Column> columns, List<RawJson> rows, Optional<String> next) {}

    record Found(String table, Table.Kind kind, List<Column> columns, List<RawJson> rows, boolean cut) {}

    private Browser() {}

    record Schemas() implements Question {
        @Override
        public Answer answerFrom(StateTables tables, StoredState state) {
            return listOf(
                    Described.class,
                    tables.names().stream()
                            .map(name -> new Described(name, tables.frame(name).columns()))
                            .toList());
        }
    }

    record Listing(String table, Optional<Bookmark> after, int limit) implements Question {
        static Listing of(Exchange exchange) {
            return new Listing(
                    exchange.pathValue(0),
                    exchange.query("after").map(Bookmark::parse),
                    exchange.limit(USUAL_ROWS, MAX_ROWS));
        }

        @Override
        public Answer answerFrom(StateTables tables, StoredState state) throws IOException {
            if (!tables.names().contains(table)) {
                throw Problem.notAmong("table", table, tables.names());
            }
            return Answer.json(Json.of(Page.class).writeBytes(page(tables.frame(table), after, limit)));
        }
    }

    record KeySearch(String key, int limit) implements Question {
        static KeySearch of(Exchange exchange) {
            return new KeySearch(
                    exchange.query("key")
                            .orElseThrow(() -> Problem.badRequest("Name the key, as in /api/keys?key=home.")),
                    exchange.limit(USUAL_ROWS, MAX_ROWS));
        }

        @Override
        public Answer answerFrom(StateTables tables, StoredState state) throws IOException {
            StateReader reader = StateReader.of(state);
            List<Found> found = new ArrayList<>();
            for (Table table : reader.tables()) {
                Optional<Frame> rows = isUsers(table, tables) ? rowsOfKey(reader, table, key) : Optional.empty();
                if (rows.isPresent()) {
                    ResultBuffer out = new ResultBuffer();
                    boolean whole = out.print(rows.get(), TextFormat.JSON, limit);
                    found.add(new Found(table.name(), table.kind(), rows.get().columns(), out.rows(), !whole));
                }
            }
            return listOf(Found.class, found);
        }
    }

    record Rejected(int limit) implements Question {
        static Rejected of(Exchange exchange) {
            return new Rejected(exchange.limit(USUAL_ROWS, MAX_ROWS));
        }

        @Override
        public Answer answerFrom(StateTables tables, StoredState state) throws IOException {
            String query = "SELECT _key.run, _key.number, step, reason, place, text, cause FROM " + REJECTED
                    + " ORDER BY _key DESC LIMIT " + limit;
            return listOf(
                    RawJson.class,
                    tables.names().contains(REJECTED) ? ResultBuffer.rowsOf(tables.sql(query)) : List.of());
        }
    }

    private static Page page(Frame table, Optional<Bookmark> after, int limit) throws IOException {
        ResultBuffer out = new ResultBuffer();
        boolean isLast = out.print(slice(table, "*", after, limit + 1), TextFormat.JSON, limit);
        return new Page(
                table.columns(),
                out.rows(),
                isLast
                        ? Optional.empty()
                        : Optional.of(
                                endOf(slice(table, "_key", after, limit), after).text()));
    }

    private static Frame slice(Frame table, String columns, Optional<Bookmark> after, int rows) {
        String from = "SELECT " + columns + " FROM \"" + table.name() + "\"";
        String order = " ORDER BY ALL LIMIT " + rows;
        return after.map(mark -> table.sql(
                        from + " WHERE _key >= cast_to_type(?, _key)" + order + " OFFSET " + mark.rowsSeen(),
                        mark.key()))
                .orElseGet(() -> table.sql(from + order));
    }

    private static Bookmark endOf(Frame page, Optional<Bookmark> start) {
        Bookmark last = page.sql("SELECT CAST(_key AS VARCHAR) AS key, count(*) AS rowsSeen FROM \"" + page.name()
                        + "\" GROUP BY _key ORDER BY _key DESC LIMIT 1")
                .toList(Bookmark.class)
                .get(0);
        long earlier = start.filter(mark -> mark.key().equals(last.key()))
                .map(Bookmark::rowsSeen)
                .orElse(0L);
        return new Bookmark(last.key(), earlier + last.rowsSeen());
    }

    private static boolean isUsers(Table table, StateTables tables) {
        return !table.name().startsWith("weir_") && tables.names().contains(table.name());
    }

    private static Optional<Frame> rowsOfKey(StateReader reader, Table table, String key) {
        try {
            return reader.find(table.name(), key);
        } catch (ParameterException keyOfAnotherType) {
            return Optional.empty();
        }
    }

    private static <T> Answer listOf(Class<T> type, List<T> items) {
        return Answer.json(Json.of(DataType.listOf(DataType.of(type))).writeBytes(items));
    }
}
