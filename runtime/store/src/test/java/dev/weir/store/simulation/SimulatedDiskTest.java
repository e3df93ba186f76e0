package dev.weir.store.simulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.store.Disk.Access;
import dev.weir.store.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Recovery tests prove something only if this disk is as harsh as it claims. */
class SimulatedDiskTest {
    private static final Path FOLDER = Path.of("folder");
    private static final Path FILE = FOLDER.resolve("file");

    private interface Scenario<T> {
        T run(SimulatedDisk disk, DiskFile file) throws IOException;
    }

    @Test
    void aPowerLossKeepsSyncedBytesAndLosesTearsOrReordersTheRest() throws IOException {
        Scenario<String> scenario = (disk, file) -> {
            write(file, 3, "AB");
            write(file, 5, "CD");
            disk.restart(true);
            return read(disk);
        };
        assertThat(outcomes(scenario))
                .allMatch(text -> text.startsWith("old"))
                .contains("old", "oldA", "oldABCD", "old\0\0CD")
                .anyMatch(text -> !text.matches("old[A-D\0]*"))
                .isEqualTo(outcomes(scenario));
    }

    @Test
    void aPowerLossKeepsAnySubsetOfUnsyncedNames() throws IOException {
        Set<List<String>> outcomes = outcomes((disk, file) -> {
            disk.open(FOLDER.resolve("new"), Access.CREATE).close();
            disk.rename(FILE, FOLDER.resolve("moved"));
            disk.restart(true);
            return disk.list(FOLDER);
        });
        assertThat(outcomes)
                .containsExactlyInAnyOrder(
                        List.of("file"), List.of("moved"), List.of("file", "new"), List.of("moved", "new"));
    }

    @Test
    void aCrashLeavesAPrefixAndKillsOpenFiles() throws IOException {
        Set<String> outcomes = outcomes((disk, file) -> {
            disk.crashAt(disk.operations());
            assertThatThrownBy(() -> write(file, 3, "AB")).isInstanceOf(SimulatedCrash.class);
            assertThatThrownBy(() -> disk.list(FOLDER)).isInstanceOf(SimulatedCrash.class);
            disk.restart(false);
            assertThatThrownBy(file::sync).isInstanceOf(SimulatedCrash.class);
            return read(disk);
        });
        assertThat(outcomes).containsExactlyInAnyOrder("old", "oldA", "oldAB");
    }

    @Test
    void aSecondSyncDoesNotStoreWhatAFailedOneLost() throws IOException {
        Set<String> outcomes = outcomes((disk, file) -> {
            write(file, 3, "AB");
            disk.failAt(disk.operations(), "Input/output error");
            assertThatThrownBy(file::sync).isInstanceOf(IOException.class).hasMessage("Input/output error");
            file.sync();
            assertThat(read(disk)).isEqualTo("oldAB");
            disk.restart(true);
            return read(disk);
        });
        assertThat(outcomes).contains("oldAB", "old\0\0");
    }

    @Test
    void aRestartDropsLocksAndADeadHolderCannotReleaseTheNext() throws IOException {
        SimulatedDisk disk = new SimulatedDisk(1);
        Closeable dead = disk.tryLock(FILE).orElseThrow();
        disk.restart(false);
        assertThat(disk.tryLock(FILE)).isPresent();
        dead.close();
        assertThat(disk.tryLock(FILE)).isEmpty();
    }

    /** What a scenario gives over many seeds, starting from a durable file that holds "old". */
    private static <T> Set<T> outcomes(Scenario<T> scenario) throws IOException {
        Set<T> outcomes = new HashSet<>();
        for (int seed = 0; seed < 500; seed++) {
            SimulatedDisk disk = new SimulatedDisk(seed);
            disk.createFolder(FOLDER);
            DiskFile file = disk.open(FILE, Access.CREATE);
            write(file, 0, "old");
            file.sync();
            disk.syncFolder(FOLDER);
            outcomes.add(scenario.run(disk, file));
        }
        return outcomes;
    }

    private static void write(DiskFile file, long offset, String text) throws IOException {
        file.write(offset, ISO_8859_1.encode(text));
    }

    private static String read(SimulatedDisk disk) throws IOException {
        try (DiskFile file = disk.open(FILE, Access.READ)) {
            ByteBuffer bytes = ByteBuffer.allocate((int) file.size());
            file.read(0, bytes);
            return ISO_8859_1.decode(bytes.flip()).toString();
        }
    }
}
