package dev.weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockTest {
    private static final String IN_USE = "is in use by another run";

    @TempDir
    Path temp;

    @Test
    void refusalsInThisJvmLeaveTheLockHeldAgainstOtherProcesses() throws Exception {
        Path folder = temp.resolve("state");
        try (CommitLog log = Fixtures.started(Disk.real(), folder)) {
            Path alias = Files.createSymbolicLink(temp.resolve("alias"), folder);
            assertThatThrownBy(() -> CommitLog.open(Disk.real(), folder)).hasMessageContaining(IN_USE);
            assertThatThrownBy(() -> CommitLog.openFresh(Disk.real(), alias)).hasMessageContaining(IN_USE);
            StoredState.read(folder).close();

            Process other = startHolder(folder);
            try {
                assertThat(other.inputReader().readLine()).contains(IN_USE);
            } finally {
                other.destroyForcibly().waitFor();
            }
            assertThat(log.tables()).containsExactly(Fixtures.COUNTS);
        }
        assertThat(Contents.reopened(Disk.real(), folder).blocks()).hasSize(1);
    }

    @Test
    void anotherProcessHoldsTheFolderUntilItIsKilled() throws Exception {
        Process holder = startHolder(temp);
        try {
            assertThat(holder.inputReader().readLine()).isEqualTo("holding");
            assertThatThrownBy(() -> CommitLog.open(Disk.real(), temp))
                    .isInstanceOf(WeirException.class)
                    .hasMessageContaining(IN_USE);
        } finally {
            holder.destroyForcibly().waitFor();
        }
        assertThat(Contents.reopened(Disk.real(), temp).blocks()).hasSize(1);
    }

    private static Process startHolder(Path folder) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        return new ProcessBuilder(java, "-cp", classPath, Holder.class.getName(), folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Commits to a folder and holds it until standard input ends. */
    static final class Holder {
        private Holder() {}

        public static void main(String[] args) throws IOException {
            try {
                CommitLog log = Fixtures.started(Disk.real(), Path.of(args[0]));
                System.out.println("holding");
                System.in.readAllBytes();
                log.close();
            } catch (WeirException refused) {
                System.out.println(refused.getMessage());
            }
        }
    }
}
