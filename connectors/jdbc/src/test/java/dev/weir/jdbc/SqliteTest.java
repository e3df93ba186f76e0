package dev.weir.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.engine.Weir;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteTest extends DatabaseSuite {
    @Override
    String url() {
        return "jdbc:sqlite:" + folder.resolve("test.db");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text COLLATE NOCASE", "numeric", "integer"})
    void aKeyThatTakesDifferentTextsForEqualIsRefused(String type) {
        sql("CREATE TABLE counts (word " + type + " PRIMARY KEY, n bigint)");

        assertThatThrownBy(() -> Weir.start(counting(), options()))
                .hasMessageContaining("copy its rows into: CREATE TABLE");
    }

    @Test
    void aStartWaitsForAnotherClientThatIsWritingANewDatabase() throws Exception {
        try (Connection other = DriverManager.getConnection(url());
                Statement statement = other.createStatement();
                Session session = new Session(database(), true)) {
            statement.execute("CREATE TABLE theirs (n integer)");
            statement.execute("BEGIN IMMEDIATE");
            FutureTask<Boolean> commit = new FutureTask<>(() -> statement.execute("COMMIT"));
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(commit);

            List<String> modes = new ArrayList<>();
            session.call(() -> {
                session.query("PRAGMA journal_mode", row -> modes.add(row.getString(1)));
                return modes;
            });

            commit.get();
            assertThat(modes).containsExactly("wal");
        }
    }

    static final class LastWord extends StatefulFunction<Integer, String, Void> {
        private final ValueState<String> last;

        LastWord(DatabaseTable table) {
            last = external(table, String.class);
        }

        @Override
        protected void onEvent(Integer length, String word, Output<Void> out) {
            last.set(word);
        }
    }

    @Test
    void anEditThatTheColumnsCollationOverlooksIsNoticed() throws Exception {
        sql("CREATE TABLE last (key integer PRIMARY KEY, value text COLLATE NOCASE)");
        DatabaseTable table = database().table("last");
        Dataflow last =
                (p, params) -> p.read("words", script).keyBy(String::length).process("last", () -> new LastWord(table));
        try (Job job = Weir.start(last, options())) {
            script.add("a");
            await(() -> !sql("SELECT value FROM last").isEmpty());
            sql("UPDATE last SET value = 'A'");
            script.add("b").ended = true;
            assertThatThrownBy(job::await).hasMessageContaining("Someone else changed it");
        }
    }

    @Test
    void aPlainPathIsASqliteFile() {
        assertThat(Database.at(folder.resolve("test.db").toString())).isEqualTo(database());
    }

    @Test
    void anOptionalKeyIsRefusedUnderAnyColumnName() {
        DatabaseTable table = Database.at("unused.db").table("totals");
        DataType<Optional<String>> key = DataType.optionalOf(DataType.STRING);

        assertThatThrownBy(() -> table.access(key, DataType.LONG, true)).hasMessageContaining("would be nullable");
        assertThatThrownBy(() -> table.key("card").access(key, DataType.LONG, true))
                .hasMessageContaining("would be nullable");
    }
}
