package dev.weir.spill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.store.StoredState;
import dev.weir.store.spill.SpillProvider;
import dev.weir.type.DataType;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Processes with a small heap, and state of up to five times as much. */
@Timeout(300)
class SmallHeapTest {
    private static final int HEAP_BYTES = 32 << 20;
    private static final int KEYS = 5 * HEAP_BYTES / Hoarding.VALUE_BYTES;
    private static final int FITTING_KEYS = 6000 * 1024 / Hoarding.VALUE_BYTES;

    /** With a commit's copy of each value, these leave a third of the heap to the rest of the process. */
    private static final long MOST_KEYS_AT_A_STOP = HEAP_BYTES / 3 / Hoarding.VALUE_BYTES;

    private static final List<String> WITH_MODULE =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
    private static final List<String> WITHOUT_MODULE = WITH_MODULE.stream()
            .filter(entry -> !Files.exists(Path.of(entry, "META-INF", "services", SpillProvider.class.getName())))
            .toList();

    @TempDir
    Path folder;

    @Test
    void aKilledRunResumesWithOtherWorkers() throws Exception {
        Process first = start(WITH_MODULE, Hoarding.class, KEYS, 2);
        try (BufferedReader keyCounts = first.inputReader()) {
            assertThat(keyCounts.lines().anyMatch(keys -> Integer.parseInt(keys) > KEYS / 2))
                    .isTrue();
            first.destroyForcibly().waitFor();
        } finally {
            first.destroyForcibly();
        }
        assertThat(folder.resolve("weir.spill")).isNotEmptyDirectory();

        assertThat(outcome(WITH_MODULE, KEYS, 3)).isEqualTo(Hoarding.expectedOutcome(KEYS));
        assertThat(folder.resolve("weir.spill")).doesNotExist();
    }

    @Test
    void withoutTheModuleARunStopsAndWithItGoesOn() throws Exception {
        int keys = KEYS / 4;

        assertThat(outcome(WITHOUT_MODULE, keys, 2)).contains("outgrown", "dev.weir:weir-spill");
        try (StoredState stored = StoredState.read(folder)) {
            assertThat(stored.values("calls", DataType.STRING, DataType.LONG).get("event"))
                    .isBetween((long) FITTING_KEYS, MOST_KEYS_AT_A_STOP);
        }
        assertThat(outcome(WITH_MODULE, keys, 2)).isEqualTo(Hoarding.expectedOutcome(keys));
    }

    @Test
    void stateThatFitsTheHeapWellNeedsNoModule() throws Exception {
        assertThat(outcome(WITHOUT_MODULE, FITTING_KEYS, 2)).isEqualTo(Hoarding.expectedOutcome(FITTING_KEYS));
    }

    @Test
    void aJobEndsThoughNoByteOfTheHeapIsLeft() throws Exception {
        assertThat(linesOf(Exhausting.ForTheApplication.class))
                .satisfiesExactly(failure -> assertThat(failure).startsWith("The run is out of memory."));
    }

    @Test
    void aJobThatFilledTheHeapTellsItsSendersAndFreesItsFolder() throws Exception {
        assertThat(linesOf(Exhausting.ForItself.class))
                .satisfiesExactly(
                        failure -> assertThat(failure).startsWith("The run is out of memory."),
                        answer -> assertThat(answer).contains("JobEndedException", "OutOfMemoryError"),
                        count -> assertThat(count).isEqualTo("Optional[1]"));
    }

    private List<String> linesOf(Class<?> program) throws Exception {
        Process process = start(WITHOUT_MODULE, program);
        try (BufferedReader printed = process.inputReader()) {
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
            return printed.lines().toList();
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private String outcome(List<String> classPath, int keys, int workers) throws Exception {
        Process process = start(classPath, Hoarding.class, keys, workers);
        try (BufferedReader printed = process.inputReader()) {
            return printed.lines().filter(line -> !line.matches("\\d+")).collect(Collectors.joining("\n"));
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private Process start(List<String> classPath, Class<?> program, int... numbers) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + HEAP_BYTES,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                String.join(File.pathSeparator, classPath),
                program.getName(),
                folder.toString()));
        Arrays.stream(numbers).mapToObj(Integer::toString).forEach(command::add);
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }
}
