package dev.weir.flow.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Job;
import dev.weir.OnError;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.flow.batch.RemoteFunction;
import dev.weir.flow.call.LocalProcessor;
import dev.weir.flow.function.RowFunction;
import dev.weir.flow.row.ColumnType;
import dev.weir.flow.row.FlowStreams;
import dev.weir.flow.row.TableSchema;
import dev.weir.host.Input;
import dev.weir.type.Row;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the real engine, whose batches are large. */
class FailingBatchTest {
    private static final int EVENTS = 4000;
    private static final TableSchema NUMBER =
            TableSchema.builder().addValue("number", ColumnType.INT64).build();

    @Test
    void manyFailuresSendEachMessageOnlyAFewTimes(@TempDir Path folder) throws Exception {
        AtomicLong sent = new AtomicLong();
        RowFunction failing = (message, output, ctx) -> {
            if (requireNonNull(message.get("number", Long.class)) % 10 == 0) {
                throw new IllegalStateException("a tenth");
            }
        };
        RemoteFunction function = computation -> batch -> {
            sent.addAndGet(batch.size());
            new LocalProcessor(computation, failing, id -> context -> {}).process(batch);
        };
        Input<Row, Void> input = Input.of("in", NUMBER.rowType());
        FlowSpec flow = new FlowSpec();
        flow.computation("reader")
                .source(FlowStreams.raw("queue", NUMBER), p -> p.read(input))
                .function(function);
        List<Row> rows = LongStream.range(0, EVENTS)
                .mapToObj(number -> NUMBER.rowType().row(number))
                .toList();

        try (Job job =
                Weir.start((p, params) -> flow.addTo(p), Options.stateIn(folder).onError(OnError.SET_ASIDE))) {
            var answers = job.input(input).offerAll(null, rows).orElseThrow();
            CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                    .exceptionally(failure -> null)
                    .get(60, TimeUnit.SECONDS);

            assertThat(job.summary().setAside()).isEqualTo(EVENTS / 10);
            assertThat(sent.get()).isLessThan(6L * EVENTS);
        }
    }
}
