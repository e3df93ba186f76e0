package dev.weir.flink.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.flink.FlinkOptions;
import dev.weir.flink.WeirOnFlink;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;

class LoopbackTest {
    private static final long BUFFER_BYTES = 32 << 10;

    /** Flink fails a task that cannot get a buffer for each receiver, and one more. */
    @Test
    void aMachineWithManyCoresHasBuffersForEachShuffle() {
        int workers = 96;
        StreamExecutionEnvironment env = new StreamExecutionEnvironment().setParallelism(workers);
        WeirOnFlink.addTo(
                env,
                (p, params) -> p.of("in", List.of(1))
                        .keyBy(n -> n)
                        .count("counts")
                        .atEnd()
                        .count("again"),
                new FlinkOptions());
        long least = 2 * BUFFER_BYTES * workers * (workers + 1);

        assertThat(Loopback.networkBytesFor(env.getStreamGraph().getJobGraph(), new Configuration()))
                .isBetween(least, 2 * least);
    }
}
