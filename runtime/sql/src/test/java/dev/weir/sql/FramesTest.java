package dev.weir.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Dataflow;
import dev.weir.Pipeline;
import dev.weir.stream.Aggregate;
import dev.weir.stream.FlushFunction;
import dev.weir.stream.KeyedStream;
import dev.weir.testkit.TestInput;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.TestRunner;
import dev.weir.window.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramesTest {
    private static final List<Mention> MENTIONS = Stream.concat(
                    Stream.of("apple", "orange", "banana", "orange", "grape", "orange", "banana")
                            .map(word -> new Mention(word, 1_000)),
                    Stream.of(new Mention("grape", 61_000)))
            .toList();

    record Mention(String word, long time) {}

    record Word(String key, long count) {}

    private static KeyedStream<String, Mention> words(Pipeline p) {
        return p.read("in", TestInput.of(Mention.class))
                .withTimestampMillis(Mention::time, Duration.ZERO)
                .keyBy(Mention::word);
    }

    private static Dataflow perWindow(FlushFunction<String, Long, ?> function) {
        return (p, params) -> words(p).window(Windows.tumbling(Duration.ofSeconds(20)))
                .count("count_per_word")
                .flush("top", function)
                .writeTo("out", TestOutput.create());
    }

    private static List<Object> run(Dataflow dataflow) {
        try (TestJob job = TestRunner.simulated().start(dataflow)) {
            return job.sendAll("in", MENTIONS).end().output("out");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aQueryPicksEachWindowsTopThreeThroughCrashes(long seed) {
        Dataflow top =
                perWindow(Frames.query(Word.class, "select * from count_per_word order by count desc, _key limit 3"));
        try (TestJob job = TestRunner.simulated(seed).start(top)) {
            MENTIONS.forEach(mention -> job.send("in", mention).crash());
            assertThat(job.end().output("out"))
                    .containsExactly(
                            new Word("orange", 3), new Word("banana", 2), new Word("apple", 1), new Word("grape", 1));
        }
    }

    @Test
    void aFunctionGetsItsWindowAndTheColumnsOfTheWindowsTable() {
        assertThat(run(perWindow(Frames.of(
                        String.class,
                        (frame, window, out) -> out.emit(window.start() + "\n"
                                + Fruit.csv(frame.sql("from count_per_word where _key = ?", "grape")))))))
                .map(text -> text.toString().lines().toList())
                .containsExactly(
                        List.of("1970-01-01T00:00:00Z", "_key,_time,count", "grape,1970-01-01T00:00:20Z,1"),
                        List.of("1970-01-01T00:01:00Z", "_key,_time,count", "grape,1970-01-01T00:01:20Z,1"));
    }

    @Test
    void aViewHasItsStatesNameAndItsRecordsFields() {
        assertThat(run((p, params) -> words(p).aggregate("times", Aggregate.max(Mention::time))
                        .mapWithKey((word, time) -> new Mention(word, time))
                        .atEnd()
                        .flush(
                                "latest",
                                Frames.query(Mention.class, "select word, time from times order by time desc limit 1"))
                        .writeTo("out", TestOutput.create())))
                .containsExactly(new Mention("grape", 61_000));
    }

    @Test
    void aFrameAndItsCursorsEndWithTheCall() {
        List<Frame> frames = new ArrayList<>();
        List<Rows> cursors = new ArrayList<>();
        run(perWindow(Frames.of(String.class, (frame, window, out) -> {
            frames.add(frame);
            cursors.add(frame.rows());
        })));
        assertThatThrownBy(frames.get(0)::rows).hasMessageContaining("valid only during its call");
        assertThatThrownBy(cursors.get(0)::next).hasMessageContaining("valid only during its call");
    }

    @Test
    void aWrongQueryNamesItsWindowAndTheTable() {
        assertThatThrownBy(() -> run(perWindow(Frames.query(Word.class, "select * from counts"))))
                .hasMessageContainingAll(
                        "Step 'top'", "from 1970-01-01T00:00:00Z to 1970-01-01T00:00:20Z", "count_per_word");
    }
}
