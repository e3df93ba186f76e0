package dev.weir.testkit.upgrade;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.OnError;
import dev.weir.store.Disk;
import dev.weir.store.DiskFile;
import dev.weir.testkit.machine.Choices;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder that one format version left when {@link Shop} was cut off halfway, and the output up to then. */
record FormatFixture(int version) {
    private static final Path STATE = Path.of("state");
    private static final int LINES_BEFORE_THE_CUT = 150;

    static Simulator newMachine(long seed) {
        return Simulator.withStandingClock(Choices.seeded(seed), seed);
    }

    static SimulatedRun start(Simulator machine, Shop shop) {
        return machine.start(shop, machine.options().onError(OnError.SET_ASIDE)).orElseThrow();
    }

    /** Replaces the fixture with what this release writes. */
    void write(Path input) throws IOException {
        Simulator machine = newMachine(1);
        Tray tray = new Tray(LINES_BEFORE_THE_CUT);
        assertThatThrownBy(start(machine, new Shop(input, tray))::settle).hasMessageContaining("the tray is full");

        Path kept = Files.createDirectories(folder().resolve(STATE));
        for (String name : Disk.real().list(kept)) {
            Files.delete(kept.resolve(name));
        }
        copy(machine.disk(), STATE, Disk.real(), kept);
        Files.writeString(deliveredFile(), String.join("\n", tray.lines) + "\n");
    }

    /** A machine with a copy of the folder. */
    Simulator load(long seed) throws IOException {
        Simulator machine = newMachine(seed);
        machine.disk().createFolder(STATE);
        copy(Disk.real(), folder().resolve(STATE), machine.disk(), STATE);
        return machine;
    }

    List<String> delivered() throws IOException {
        return Files.readAllLines(deliveredFile());
    }

    private Path deliveredFile() {
        return folder().resolve("delivered.txt");
    }

    private Path folder() {
        return Path.of("src/test/fixtures/format-" + version);
    }

    private static void copy(Disk fromDisk, Path from, Disk toDisk, Path to) throws IOException {
        for (String name : fromDisk.list(from)) {
            try (DiskFile source = fromDisk.open(from.resolve(name), Disk.Access.READ);
                    DiskFile target = toDisk.open(to.resolve(name), Disk.Access.CREATE)) {
                ByteBuffer bytes = ByteBuffer.allocate((int) source.size());
                source.read(0, bytes);
                target.write(0, bytes.flip());
            }
        }
    }
}
