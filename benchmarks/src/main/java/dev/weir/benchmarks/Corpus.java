package dev.weir.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A text file, and how often each word occurs in it, worked out with no engine. */
record Corpus(Path file, Map<String, Long> counts) {
    private static final Path DICTIONARY = Path.of("/usr/share/dictd/gcide.dict.dz");
    private static final long BYTES = 1_000_000_000;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{Nd}]+");

    static Corpus of(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return new Corpus(file.toAbsolutePath(), count(lines, 1));
        }
    }

    /** Writes the dictionary over and over, to a gigabyte. */
    static Corpus dictionary(Path file) throws IOException {
        if (Files.notExists(DICTIONARY)) {
            throw new BenchmarkException(
                    "word-count needs a text. Run `apt-get install dict-gcide`, or name one with --text FILE.");
        }
        String text;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(DICTIONARY))) {
            text = new String(in.readAllBytes(), UTF_8) + "\n";
        }
        byte[] bytes = text.getBytes(UTF_8);
        long copies = (BYTES + bytes.length - 1) / bytes.length;
        // Synced now, so that no engine's sync waits for it.
        try (OutputStream out = Files.newOutputStream(file, CREATE_NEW, SYNC)) {
            for (long copy = 0; copy < copies; copy++) {
                out.write(bytes);
            }
        }
        return new Corpus(file, count(text.lines(), copies));
    }

    private static Map<String, Long> count(Stream<String> lines, long copies) {
        return lines.flatMap(line -> WORD.matcher(line).results())
                .collect(Collectors.toMap(word -> word.group().toLowerCase(Locale.ROOT), word -> copies, Long::sum));
    }
}
