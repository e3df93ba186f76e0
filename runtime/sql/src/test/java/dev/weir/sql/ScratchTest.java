package dev.weir.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScratchTest {
    private static final long MEMORY_BYTES = 16 << 20;

    /** About 200 MB, which is more than the least that DuckDB is given. */
    private static final String ROWS = "(select i, repeat('x', 400) || hash(i) as text from range(450000) as t(i))";

    record Text(String text) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"select i, text from %s order by text", "select count(*) as n, text from %s group by text"})
    void aSortOrAGroupingThatOutgrowsTheMemoryGoesToDisk(String query) {
        try (StateTables tables = StateTables.read(folder, MEMORY_BYTES)) {
            long count = 0;
            for (Rows rows = tables.sql(query.formatted(ROWS)).rows(); rows.next(); ) {
                count++;
            }

            assertThat(count).isEqualTo(450_000);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aKilledProcessWouldLeaveNoCopyOfDuckDb() throws IOException {
        try (StateTables none = StateTables.of()) {
            none.sql("select 1");
        }

        assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
                .filteredOn(mapping -> mapping.contains("libduckdb_java"))
                .isNotEmpty()
                .allMatch(mapping -> mapping.endsWith("(deleted)"));
    }

    @Test
    void theScratchFolderOpensNoWayToOtherFiles() throws IOException {
        Path file = Files.writeString(folder.resolve("mine.txt"), "text");
        try (StateTables tables = StateTables.read(folder, MEMORY_BYTES)) {
            Path scratch = Path.of(tables.sql("select current_setting('temp_directory') as text")
                    .toList(Text.class)
                    .get(0)
                    .text());

            for (Path path : List.of(file, scratch.resolve(scratch.relativize(file)))) {
                assertThatThrownBy(() -> tables.sql("select content as text from read_text('" + path + "')")
                                .toList(Text.class))
                        .hasMessageContaining("Permission Error");
            }
        }
    }
}
