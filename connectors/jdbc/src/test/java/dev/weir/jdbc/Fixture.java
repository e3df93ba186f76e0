package dev.weir.jdbc;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.Summary;
import dev.weir.engine.Weir;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An empty database, a state folder and a script for each test, and a client that is someone else. */
@Timeout(60)
abstract class Fixture {
    final Script script = new Script();

    @TempDir
    Path folder;

    abstract String url();

    Database database() {
        return Database.at(url());
    }

    DatabaseTable counts() {
        return Counting.tableIn(database());
    }

    Dataflow counting() {
        return Counting.of(script, counts());
    }

    Options options() {
        return options("state");
    }

    Options options(String name) {
        return Options.stateIn(folder.resolve(name)).workers(2);
    }

    Summary runToEnd(Dataflow dataflow, Options options, String... words) throws InterruptedException {
        script.add(words).ended = true;
        return Weir.run(dataflow, options);
    }

    /** Runs a statement, and returns its rows with their cells joined by spaces. */
    List<String> sql(String text) {
        try (Connection connection = DriverManager.getConnection(url());
                Statement statement = connection.createStatement()) {
            List<String> rows = new ArrayList<>();
            ResultSet result = statement.execute(text) ? statement.getResultSet() : null;
            while (result != null && result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    cells.add(result.getString(column));
                }
                rows.add(String.join(" ", cells));
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    List<String> rows() {
        return sql("SELECT word, n FROM counts ORDER BY word");
    }

    void awaitRows(String... expected) throws InterruptedException {
        await(() -> rows().equals(List.of(expected)));
    }

    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(5);
        }
    }
}
