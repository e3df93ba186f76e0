package dev.weir.benchmarks.kafka;

import dev.weir.Dataflow;
import dev.weir.Options;
import dev.weir.benchmarks.trial.Trial;
import dev.weir.engine.Weir;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.kafka.Format;
import dev.weir.kafka.Kafka;
import dev.weir.kafka.KafkaRecord;
import dev.weir.kafka.KafkaSink;
import dev.weir.kafka.KafkaSource;
import dev.weir.state.KeyTimer;
import dev.weir.state.ValueState;
import dev.weir.type.DataType;
import java.nio.file.Path;
import java.time.Instant;
import org.apache.kafka.common.serialization.Serdes;

/** The count on Weir, with its default durability and client properties. */
public final class WeirCount implements CountJob {
    record Count(long key, long count) {}

    @Override
    public void start(String servers, Path folder) {
        Kafka kafka = Kafka.at(servers);
        Format<Long> longs = Format.serde(DataType.LONG, Serdes::Long);
        Dataflow count = (p, params) -> KafkaSource.readByKey(
                        p, "events", KafkaSource.records(kafka, INPUT, longs, Format.bytes()))
                .process("counter", Counter::new)
                .writeTo(
                        "counts",
                        KafkaSink.to(kafka, OUTPUT, "count", Count::count, longs)
                                .withKey(Count::key, longs));
        Trial.inBackground(() -> Weir.run(count, Options.stateIn(folder).workers(WORKERS)));
    }

    private static final class Counter extends StatefulFunction<Long, KafkaRecord<Long, byte[]>, Count> {
        private final ValueState<Long> count = value("count", Long.class);
        private final KeyTimer report = processingTimer("report", this::report);

        @Override
        protected void onEvent(Long key, KafkaRecord<Long, byte[]> event, Output<Count> out) {
            count.set(count.getOrDefault(0L) + 1);
            if (report.time().isEmpty()) {
                report.set(Instant.ofEpochSecond(now().getEpochSecond() + 1));
            }
        }

        private void report(Long key, Output<Count> out) {
            out.emit(new Count(key, count.getOrDefault(0L)));
        }
    }
}
