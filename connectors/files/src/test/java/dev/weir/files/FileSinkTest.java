package dev.weir.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connector.Delivery;
import dev.weir.connector.Marker;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSinkTest {
    private static final List<Delivery> UNCONFIRMED = List.of(delivery(2, "b\n", "c\n"), delivery(3, "d\n"));

    private Path file;
    private byte[] receipt;

    @BeforeEach
    void deliverOneLine(@TempDir Path folder) throws IOException {
        file = folder.resolve("new/folder/out.txt");
        try (SinkWriter writer = open(Optional.empty())) {
            writer.deliver(delivery(1, "a\n"));
            receipt = writer.receipt();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "b", "b\nc\n", "b\nc\nd\n", "\0\0\0\0d", "b\n?#!"})
    void repeatsDeliveriesWhateverHadArrived(String arrived) throws IOException {
        Files.writeString(file, "a\n" + arrived);

        try (SinkWriter writer = open(resuming())) {
            assertThat(writer.receipt()).isEqualTo(receipt);
            for (Delivery delivery : UNCONFIRMED) {
                writer.deliver(delivery);
            }
            receipt = writer.receipt();
        }
        try (SinkWriter writer = open(Optional.of(new SinkHistory(receipt, List.of(), false)))) {
            writer.deliver(delivery(4, "e\n"));
        }

        assertThat(file).hasBinaryContent("a\nb\nc\nd\ne\n".getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "A\n", "a\nb\nc\nd\nmine\n"})
    void refusesToResumeOnAChangedFile(String content) throws IOException {
        Files.writeString(file, content);

        assertRefused(resuming(), "--fresh");
        assertThat(Files.readString(file)).isEqualTo(content);
    }

    @Test
    void deliversWhatIsOwedToItsFormerFile() throws IOException {
        Path moved = file.resolveSibling("moved.txt");
        String former = FileSink.lines(file).destination();

        try (SinkWriter writer =
                FileSink.jsonLines(moved).formerlyAt(former).orElseThrow().open(resuming())) {
            for (Delivery delivery : UNCONFIRMED) {
                writer.deliver(delivery);
            }
        }

        assertThat(Files.readString(file)).isEqualTo("a\nb\nc\nd\n");
        assertThat(moved).doesNotExist();
    }

    @Test
    void wasNeverAtADestinationThatIsNoFile() {
        assertThat(FileSink.lines(file).formerlyAt(ConsoleSink.lines().destination()))
                .isEmpty();
    }

    @Test
    void refusesToResumeOnADeletedFile() throws IOException {
        Files.delete(file);

        assertRefused(resuming(), "deleted");
        assertThat(file).doesNotExist();
    }

    @Test
    void takesAnExistingFileOnlyIfItIsEmpty() throws IOException {
        assertRefused(Optional.empty(), "did not write");
        assertThat(file).hasContent("a");

        Files.writeString(file, "");
        try (SinkWriter writer = open(Optional.empty())) {
            writer.deliver(delivery(1, "z\n"));
        }
        assertThat(file).hasContent("z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a\n", "a\nb\nc", "a\nb\nc\nd\n", "a\nb\n\0\0"})
    void replacesItsOwnOutputWhenStartingOver(String content) throws IOException {
        Files.writeString(file, content);

        open(startingOver()).close(); // a crash before the new receipt is stored
        try (SinkWriter writer = open(startingOver())) {
            writer.deliver(delivery(1, "z\n"));
        }

        assertThat(Files.readString(file)).isEqualTo("z\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "A\n", "a\nmine", "a\nb\nc\nd\nmine\n"})
    void keepsAnythingElseWhenStartingOver(String content) throws IOException {
        Files.writeString(file, content);

        assertRefused(startingOver(), "did not write");
        assertThat(Files.readString(file)).isEqualTo(content);
    }

    @Test
    void startsOverWhenTheFileIsGone() throws IOException {
        Files.delete(file);

        open(startingOver()).close();

        assertThat(file).isEmptyFile();
    }

    @Test
    void noticesAChangeWhileItRuns() throws IOException {
        try (SinkWriter writer = open(resuming())) {
            Files.writeString(file, "");
            assertThatThrownBy(() -> writer.deliver(UNCONFIRMED.get(0))).hasMessageContaining("shrunk");

            Files.delete(file);
            assertThatThrownBy(() -> writer.deliver(UNCONFIRMED.get(0))).hasMessageContaining("deleted");
        }
    }

    @Test
    void refusesASecondWriterInThisProcessOrAnother() throws Exception {
        try (SinkWriter writer = open(resuming())) {
            assertRefused(resuming(), "Another sink");
            assertThat(ChildJvm.run(SecondWriter.class, file.toString())).contains("Another sink");

            writer.deliver(UNCONFIRMED.get(0));
        }
        assertThat(file).hasContent("a\nb\nc");
    }

    static final class SecondWriter {
        public static void main(String[] args) throws IOException {
            FileSink.lines(Path.of(args[0])).open(Optional.empty()).close();
        }

        private SecondWriter() {}
    }

    @Test
    void refusesAPathThatCannotBeAFile() {
        file = file.resolve("below");
        assertRefused(Optional.empty(), "is not a folder");

        file = file.getParent().getParent();
        assertRefused(Optional.empty(), "is a folder");

        assertThatThrownBy(() -> FileSink.lines(file.resolve("out.gz"))).hasMessageContaining("not be compressed");
    }

    static Delivery delivery(long sequence, String... units) {
        return new Delivery(
                new Marker(new UUID(0, 0), 1, sequence),
                Stream.of(units).map(unit -> unit.getBytes(UTF_8)).toList());
    }

    private Optional<SinkHistory> resuming() {
        return Optional.of(new SinkHistory(receipt, UNCONFIRMED, false));
    }

    private Optional<SinkHistory> startingOver() {
        return Optional.of(new SinkHistory(receipt, UNCONFIRMED, true));
    }

    private SinkWriter open(Optional<SinkHistory> history) {
        return FileSink.lines(file).open(history);
    }

    private void assertRefused(Optional<SinkHistory> history, String reason) {
        assertThatThrownBy(() -> open(history))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll(file.toString(), reason);
    }
}
