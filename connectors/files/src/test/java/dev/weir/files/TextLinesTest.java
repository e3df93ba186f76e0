package dev.weir.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.connector.Chunk;
import dev.weir.connector.Records;
import dev.weir.error.WeirException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextLinesTest {
    @TempDir
    Path folder;

    @Test
    void readsLinesAsEditorsSaveThem() throws IOException {
        assertThat(read("\uFEFFone\r\n\r\ntwo é\n\nthree").records).containsExactly("one", "", "two é", "", "three");
        assertThat(read("one\n\0two\0\nthree\n").records).containsExactly("one", "\0two\0", "three");
        assertThat(read("").records).isEmpty();
        assertThat(read("\uFEFF").records).isEmpty();
        assertThat(read("\uFEFF\n").records).containsExactly("");
        assertThat(read("a \uFFFD b\n").records).containsExactly("a \uFFFD b");
    }

    @Test
    void rejectsOnlyTheLineWithAWrongByte() throws IOException {
        Path file = Files.write(folder.resolve("latin.txt"), "one\ncafé au lait\nthree\n".getBytes(ISO_8859_1));

        Reading<String> reading = Reading.all(FileSource.lines(file));

        assertThat(reading.records).containsExactly("one", "three");
        assertThat(reading.rejections).singleElement().satisfies(rejection -> {
            assertThat(rejection.place()).isEqualTo(file + ":2");
            assertThat(rejection.message()).contains("0xE9", "column 4", "UTF-8");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void refusesWideEncodings(String charset) throws IOException {
        for (String text : List.of("hello\nworld\n", "привет\nмир\n")) {
            Path file = Files.write(folder.resolve("wide.txt"), text.getBytes(Charset.forName(charset)));

            assertThatThrownBy(() -> Reading.all(FileSource.lines(file)))
                    .isInstanceOf(WeirException.class)
                    .hasMessageContainingAll("wide.txt", "UTF-16");
        }
    }

    @Test
    void givesTheSameLinesAtAnyChunkSizeAndStoppingPoint() throws IOException {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<String> lines =
                    IntStream.range(0, 1500).mapToObj(i -> randomLine(random)).toList();
            String text = String.join(seed % 3 == 0 ? "\r\n" : "\n", lines) + "\n";
            Path file = Files.write(folder.resolve("input"), seed % 2 == 0 ? text.getBytes(UTF_8) : Reading.gzip(text));

            Reading<String> reading = new Reading<>(FileSource.lines(file));
            boolean ended = false;
            while (!ended) {
                ended = reading.run(1 + random.nextInt(8), 1 + random.nextInt(200));
            }

            assertThat(reading.records).as("seed %s", seed).isEqualTo(lines);
        }
    }

    private static String randomLine(Random random) {
        int length = random.nextInt(random.nextInt(500) == 0 ? 400_000 : 12);
        return List.of("a", "\u000B", "Ċ", "𝄞").get(random.nextInt(4)).repeat(length);
    }

    @Test
    void keepsHeldChunksIntactWhileOthersAreReleased() throws IOException {
        List<String> lines =
                IntStream.range(0, 200_000).mapToObj(i -> "line " + i).toList();
        FileSource<String> source = FileSource.lines(Files.write(folder.resolve("input"), lines));
        List<Chunk<String, FilePosition>> held = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        try (var reader = source.open(Map.of());
                var split = reader.open("input", Optional.empty())) {
            int first = 0;
            int number = 0;
            for (var chunk = split.poll(5000); chunk.isPresent(); chunk = split.poll(5000)) {
                int end = (int) chunk.get().end().line();
                assertThat(end - first).isBetween(1, 5000);
                if (number++ % 15 == 0) {
                    held.add(chunk.get());
                    expected.addAll(lines.subList(first, end));
                } else {
                    chunk.get().release();
                }
                first = end;
            }
        }

        Reading<String> reading = new Reading<>(source);
        held.forEach(reading::take);

        assertThat(reading.records).isEqualTo(expected);
    }

    @Test
    void letsWhatTheConsumerThrowsPassThrough() throws IOException {
        Path file = Files.writeString(folder.resolve("input"), "one\n");
        WeirException failure = new WeirException("From a later step.");
        Records<String> failing = new Records<>() {
            @Override
            public void add(int index, String record) {
                throw failure;
            }

            @Override
            public void reject(int index, Exception cause) {}
        };
        try (var reader = FileSource.lines(file).open(Map.of());
                var split = reader.open("input", Optional.empty())) {
            Chunk<String, FilePosition> chunk = split.poll(10).orElseThrow();

            assertThatThrownBy(() -> chunk.parse(failing)).isSameAs(failure);
        }
    }

    @Test
    void acceptsALineOfExactlyTheLimit() throws IOException {
        Path file = withLongLine("\uFEFF", BlockChunk.MAX_RECORD_BYTES, "\r\nlast");

        assertThat(Reading.all(FileSource.lines(file)).records)
                .extracting(String::length)
                .containsExactly(BlockChunk.MAX_RECORD_BYTES, 4);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3 << 20})
    void rejectsALongerLineWithoutReadingAllOfIt(int excess) throws IOException {
        Path file = withLongLine("first\n", BlockChunk.MAX_RECORD_BYTES + excess, "\nlast\n");

        Reading<String> reading = new Reading<>(FileSource.lines(file)).lines(2);

        assertThat(reading.positions.get("long").offset()).isLessThan(BlockChunk.MAX_RECORD_BYTES + 100);
        assertThat(reading.toEnd().records).containsExactly("first", "last");
        assertThat(reading.positions.get("long").line()).isEqualTo(3);
        assertThat(reading.rejections).singleElement().satisfies(rejection -> {
            assertThat(rejection.place()).endsWith("long:2");
            assertThat(rejection.message()).contains("64 MiB");
            assertThat(rejection.text()).startsWith("xxx").hasSizeLessThan(2000);
        });
    }

    private Path withLongLine(String before, int length, String after) throws IOException {
        Path file = folder.resolve("long");
        byte[] piece = "x".repeat(1 << 20).getBytes(UTF_8);
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(before.getBytes(UTF_8));
            for (int left = length; left > 0; left -= piece.length) {
                out.write(piece, 0, Math.min(left, piece.length));
            }
            out.write(after.getBytes(UTF_8));
        }
        return file;
    }

    @Test
    void readsEveryGzipMember() throws IOException {
        Path file = Files.write(folder.resolve("log.gz"), Reading.gzip("one\ntw"));
        Files.write(file, Reading.gzip(""), StandardOpenOption.APPEND);
        Files.write(file, Reading.gzip("o\nthree\n"), StandardOpenOption.APPEND);

        assertThat(Reading.all(FileSource.lines(file)).records).containsExactly("one", "two", "three");
    }

    @Test
    void refusesGzipThatIsCutAnywhereWithinAMember() throws IOException {
        byte[] member = Reading.gzip("one\ntwo\n");
        byte[] both = Arrays.copyOf(member, 2 * member.length);
        System.arraycopy(member, 0, both, member.length, member.length);
        for (int length = 0; length < both.length; length++) {
            Path file = Files.write(folder.resolve("log.gz"), Arrays.copyOf(both, length));
            if (length != member.length) {
                assertThatThrownBy(() -> Reading.all(FileSource.lines(file)), "cut at %s", length)
                        .isInstanceOf(WeirException.class)
                        .hasMessageContaining("gzip file " + file);
            }
        }
    }

    private Reading<String> read(String text) throws IOException {
        return Reading.all(FileSource.lines(Files.writeString(folder.resolve("input"), text)));
    }
}
