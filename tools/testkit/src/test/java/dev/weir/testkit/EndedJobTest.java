package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.Summary;
import dev.weir.connector.Source;
import dev.weir.connector.SourceReader;
import dev.weir.connector.SplitReader;
import dev.weir.engine.Weir;
import dev.weir.type.DataType;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What is left of a job once its run is over. */
@Timeout(60)
class EndedJobTest {
    @TempDir
    Path folder;

    @Test
    void itHoldsNeitherStateNorEventsAndStillAnswers() throws InterruptedException {
        Queue<WeakReference<String>> texts = new ConcurrentLinkedQueue<>();
        Dataflow firstTexts = (p, params) -> p.of("input", List.of(1, 2, 3))
                .keyBy(number -> number)
                .map(number -> {
                    String text = "number " + number;
                    texts.add(new WeakReference<>(text));
                    return text;
                })
                .first("texts");
        try (Job job = Weir.start(firstTexts, Options.stateIn(folder).workers(2))) {
            job.await();
            // The thread that ended the job may take a moment to let go of its own variables.
            for (int tries = 0; tries < 20 && texts.stream().anyMatch(text -> !text.refersTo(null)); tries++) {
                System.gc();
            }

            assertThat(texts).hasSize(3).allMatch(text -> text.refersTo(null));
            assertThat(job.state("texts").get(2)).contains("number 2");
            assertThat(job.status().summary().recordsRead()).isEqualTo(3);
        }
    }

    @Test
    void itsSummaryDoesNotAskASourceThatIsClosed() throws InterruptedException {
        Summary summary = Weir.run((p, params) -> p.read("input", new Empty()), Options.stateIn(folder));

        assertThat(summary.status()).isEqualTo(Summary.Status.FINISHED);
        assertThat(summary.shareRead()).hasValue(1);
    }

    private static final class Empty implements Source<String, Long> {
        @Override
        public Optional<DataType<String>> elementType() {
            return Optional.of(DataType.STRING);
        }

        @Override
        public DataType<Long> positionType() {
            return DataType.LONG;
        }

        @Override
        public SourceReader<String, Long> open(Map<String, Long> positions) {
            return new EmptyReader();
        }
    }

    private static final class EmptyReader implements SourceReader<String, Long> {
        private volatile boolean closed;

        @Override
        public List<String> splits() {
            return List.of();
        }

        @Override
        public SplitReader<String, Long> open(String split, Optional<Long> position) {
            throw new IllegalArgumentException(split);
        }

        @Override
        public OptionalDouble shareRead() {
            if (closed) {
                throw new IllegalStateException("It is closed.");
            }
            return OptionalDouble.of(1);
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
