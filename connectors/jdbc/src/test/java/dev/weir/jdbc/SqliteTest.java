package dev.weir.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.Weir;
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
    void aPlainPathIsASqliteFile() {
        assertThat(Database.at(folder.resolve("test.db").toString())).isEqualTo(database());
    }
}
