package dev.weir.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import dev.weir.store.spill.SpillStore;
import dev.weir.store.spill.SpillStore.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RocksStoreTest {
    @TempDir
    Path folder;

    private SpillStore open() {
        return new RocksProvider().open(folder.resolve("store"), 1 << 20);
    }

    private static byte[] bytes(int value) {
        return new byte[] {(byte) value};
    }

    private static void write(SpillStore store, Entry... entries) {
        store.write(new ArrayList<>(List.of(entries)));
    }

    @Test
    void theLastEntryForAKeyStands() {
        try (SpillStore store = open()) {
            write(
                    store,
                    new Entry(bytes(2), null),
                    new Entry(bytes(1), bytes(10)),
                    new Entry(bytes(2), bytes(20)),
                    new Entry(bytes(1), null));

            assertThat(store.get(List.of(bytes(2), bytes(1), bytes(3)))).containsExactly(bytes(20), null, null);
        }
    }

    @Test
    void aScanShowsItsRangeAsItWasInUnsignedOrder() {
        try (SpillStore store = open()) {
            IntStream.of(200, 1, 100, 250).forEach(key -> write(store, new Entry(bytes(key), bytes(key))));
            SpillStore.Scan scan = store.scan(bytes(100), bytes(250));
            write(store, new Entry(bytes(200), null), new Entry(bytes(150), bytes(0)));

            List<byte[]> seen = new ArrayList<>();
            while (scan.next()) {
                seen.add(scan.value());
            }
            assertThat(seen).containsExactly(bytes(100), bytes(200));
        }
    }

    @Test
    void aFolderThatCannotBeMadeIsNamed() throws IOException {
        Files.createFile(folder.resolve("store"));

        assertThatThrownBy(this::open)
                .isInstanceOf(WeirException.class)
                .hasMessageContaining("Cannot keep state on disk in " + folder);
    }
}
