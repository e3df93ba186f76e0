package dev.weir.examples;

import dev.weir.Dataflow;
import dev.weir.Parameters;
import dev.weir.Pipeline;
import dev.weir.files.ConsoleSink;
import dev.weir.files.FileSink;
import dev.weir.files.FileSource;
import dev.weir.function.Output;
import dev.weir.stream.Aggregate;
import dev.weir.stream.EventStream;
import java.util.List;
import java.util.Locale;

/** Counts the words of {@code input}. Writes every count to {@code output}, or without one prints the top ten. */
public final class WordCount implements Dataflow {
    public record Count(String word, long count) {}

    @Override
    public void define(Pipeline p, Parameters params) {
        EventStream<Count> counts = p.read("lines", FileSource.lines(params.path("input")))
                .mapMulti(WordCount::words)
                .keyBy(word -> word)
                .count("count_per_word")
                .atEnd()
                .mapWithKey(Count::new);

        // Declared either way, so that a stopped run can resume with or without an output.
        EventStream<List<Count>> topTen = counts.keyBy(count -> "all")
                .aggregate("top_ten", Aggregate.top(10, WordCount::byCountThenWord))
                .atEnd();

        if (params.has("output")) {
            counts.writeTo("results", FileSink.jsonLines(params.path("output")));
        } else {
            topTen.flatMap(top -> top)
                    .map(count -> count.word() + "\t" + count.count())
                    .writeTo("results", ConsoleSink.lines());
        }
    }

    /** A word is a run of letters and digits, in any script. */
    private static void words(String line, Output<String> out) {
        int start = 0;
        while (start < line.length()) {
            int end = endOfWord(line, start);
            if (end > start) {
                out.emit(line.substring(start, end).toLowerCase(Locale.ROOT));
            }
            start = end + 1;
        }
    }

    private static int endOfWord(String line, int start) {
        int end = start;
        while (end < line.length()) {
            int codePoint = line.codePointAt(end);
            if (!Character.isLetterOrDigit(codePoint)) {
                break;
            }
            end += Character.charCount(codePoint);
        }
        return end;
    }

    private static int byCountThenWord(Count a, Count b) {
        return a.count() != b.count()
                ? Long.compare(b.count(), a.count())
                : a.word().compareTo(b.word());
    }
}
