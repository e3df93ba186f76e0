package dev.weir.files;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.weir.connector.Preparer;
import dev.weir.connector.SinkWriter;
import dev.weir.error.PipelineException;
import dev.weir.error.WeirException;
import dev.weir.files.Reading.Rejection;
import dev.weir.type.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatsTest {
    record Word(String text) {}

    @TempDir
    Path folder;

    @Test
    void readsOnAfterEachBadJsonLine() throws IOException {
        Path file = Files.writeString(folder.resolve("words.jsonl"), """
                \uFEFF{"text":"one"}\r

                {"text":
                "spread"}
                 \t
                {"text":"a"} {"text":"b"}
                {"text":"two","extra":1}""");

        Reading<Word> reading = Reading.all(FileSource.jsonLines(file, Word.class));

        assertThat(reading.records).containsExactly(new Word("one"), new Word("two"));
        assertThat(reading.rejections)
                .extracting(Rejection::place, Rejection::text)
                .containsExactly(
                        tuple(file + ":3", "{\"text\":"),
                        tuple(file + ":4", "\"spread\"}"),
                        tuple(file + ":6", "{\"text\":\"a\"} {\"text\":\"b\"}"));
    }

    @Test
    void refusesRecordsThatCouldBeNull() {
        assertThatThrownBy(() -> FileSource.jsonLines(folder, DataType.nullable(DataType.INT)))
                .isInstanceOf(PipelineException.class);
    }

    @Test
    void leavesAUnitAsItWasWhenAnElementFails() throws Exception {
        Preparer<Word> preparer =
                FileSink.<Word>jsonLines(folder.resolve("out")).preparer(DataType.of(Word.class));
        String longText = "é".repeat(10_000);

        preparer.add(new Word("a\nb"));
        assertThatThrownBy(() -> preparer.add(new Word(null))).isInstanceOf(WeirException.class);
        preparer.add(new Word(longText));

        assertThat(preparer.take())
                .asString(UTF_8)
                .isEqualTo("{\"text\":\"a\\nb\"}\n{\"text\":\"" + longText + "\"}\n");
        assertThat(preparer.take()).isEmpty();
    }

    @Test
    void printsUtf8AndReportsAFailedWrite() throws Exception {
        ConsoleSink<Word> sink = ConsoleSink.lines();
        Preparer<Word> preparer = sink.preparer(DataType.of(Word.class));
        preparer.add(new Word("é"));
        var delivery = FileSinkTest.delivery(1, new String(preparer.take(), UTF_8));
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream original = System.out;
        try (SinkWriter writer = sink.open(Optional.empty())) {
            PrintStream console = new PrintStream(printed, false, US_ASCII);
            System.setOut(console);
            writer.deliver(delivery);
            console.close();

            assertThatThrownBy(() -> writer.deliver(delivery)).hasMessageContaining("standard output");
        } finally {
            System.setOut(original);
        }
        assertThat(printed.toString(UTF_8)).isEqualTo("Word[text=é]\n");
    }

    @Test
    void travelsBySerialization() throws Exception {
        Path file = Files.writeString(folder.resolve("words.jsonl"), "{\"text\":\"one\"}\n");
        FileSource<Word> source = copy(FileSource.jsonLines(file, Word.class));

        assertThat(Reading.all(source).records).containsExactly(new Word("one"));
        assertThat(source.positionType().javaClass()).isEqualTo(FilePosition.class);
        assertThat(copy(FileSink.jsonLines(file)).destination()).isEqualTo(file.toString());
    }

    @SuppressWarnings("unchecked")
    private static <T> T copy(T value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @Test
    void handlesTextWithoutJackson() throws Exception {
        Path file = Files.writeString(folder.resolve("text"), "one\n");
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.contains("jackson"))
                .collect(Collectors.joining(File.pathSeparator));

        assertThat(ChildJvm.run(classPath, PrintLines.class, file.toString())).endsWith("[one]\n");
    }

    static final class PrintLines {
        public static void main(String[] args) throws Exception {
            Preparer<String> preparer = ConsoleSink.<String>lines().preparer(DataType.STRING);
            preparer.add(Reading.all(FileSource.lines(Path.of(args[0]))).records.toString());
            System.out.print(new String(preparer.take(), UTF_8));
        }

        private PrintLines() {}
    }
}
