package dev.weir.benchmarks.flink;

import dev.weir.benchmarks.trial.Rig;
import dev.weir.benchmarks.trial.Tally;
import java.util.List;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Meters results as they arrive, without waiting for a checkpoint. */
final class SummingSink implements Sink<Long> {
    private static final int RESULTS_PER_UNIT = 4096;

    @Override
    public SinkWriter<Long> createWriter(WriterInitContext context) {
        return new SinkWriter<>() {
            private final Tally tally = new Tally();

            @Override
            public void write(Long result, SinkWriter.Context context) {
                tally.add(result);
                if (tally.results() == RESULTS_PER_UNIT) {
                    flush(false);
                }
            }

            @Override
            public void flush(boolean endOfInput) {
                Rig.current().meter().record(List.of(tally.take()));
            }

            @Override
            public void close() {}
        };
    }
}
