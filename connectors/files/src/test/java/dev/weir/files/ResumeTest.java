package dev.weir.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.error.WeirException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
    @TempDir
    Path folder;

    private Reading<String> reading;

    @BeforeEach
    void stopInTheSecondFile() throws IOException {
        write("1", "a\nb\n");
        write("3", "c\nbad\ne");
        reading = new Reading<>(FileSource.lines(folder)).lines(3);
    }

    @Test
    void resumesAfterALaterLineWasMended() throws IOException {
        Files.move(write(".3.tmp", "c\nmended\ne"), folder.resolve("3"), StandardCopyOption.REPLACE_EXISTING);
        write("4", "f\n");

        assertThat(reading.toEnd().records).containsExactly("a", "b", "c", "mended", "e", "f");
    }

    @Test
    void countsEarlierRunsAsProgress() throws IOException {
        try (var reader = FileSource.lines(folder).open(reading.positions)) {
            assertThat(reader.shareRead()).hasValue(6.0 / 11);
        }
    }

    @Test
    void refusesAChangeBeforeThePosition() throws IOException {
        write("3", "C\nbad\ne");
        assertRefused(folder.resolve("3") + " has changed");
    }

    @Test
    void refusesAChangeInAFinishedFile() throws IOException {
        write("1", "a\n");
        assertRefused(folder.resolve("1") + " has changed");
    }

    @Test
    void refusesAMissingFile() throws IOException {
        Files.delete(folder.resolve("1"));
        assertRefused("The file 1 was read earlier");
    }

    @Test
    void refusesAFinishedFileThatGrew() throws IOException {
        write("1", "a\nb\nmore\n");
        assertRefused(folder.resolve("1") + " has grown");
    }

    @Test
    void refusesANewFileThatSortsEarlierOnceItHasLines() throws IOException {
        write("2", "");
        assertThat(reading.lines(1).records).endsWith("bad");

        write("2", "late\n");
        assertRefused(folder.resolve("2") + " is new");
    }

    @Test
    void refusesALastLineThatWasContinued() throws IOException {
        reading.toEnd();
        write("3", "c\nbad\neven more\n");
        assertRefused("Line 3 of " + folder.resolve("3"));
    }

    @Test
    void acceptsALastLineThatGainedItsLineEnd() throws IOException {
        reading.toEnd();
        write("3", "c\nbad\ne\r");
        reading.toEnd();
        write("3", "c\nbad\ne\r\nf");
        write("4", "g\n");
        reading.toEnd();
        write("3", "c\nbad\ne\r\nf\n");

        assertThat(reading.toEnd().records).containsExactly("a", "b", "c", "bad", "e", "f", "g");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private void assertRefused(String change) {
        assertThatThrownBy(() -> FileSource.lines(folder).open(reading.positions))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll(change, "--fresh");
    }
}
