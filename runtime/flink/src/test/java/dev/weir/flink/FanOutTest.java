package dev.weir.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.connector.Preparer;
import dev.weir.connector.Sink;
import dev.weir.connector.SinkHistory;
import dev.weir.connector.SinkWriter;
import dev.weir.stream.EventStream;
import dev.weir.stream.OrderedStream;
import dev.weir.type.DataType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A step that multiplies its input must not hold all that a whole chunk of it becomes. */
class FanOutTest {
    private static final int EVENTS = 4000;
    private static final List<Integer> COPIES = Collections.nCopies(500, 1);
    private static final Queue<Integer> UNIT_SIZES = new ConcurrentLinkedQueue<>();

    /** A unit is the number of its elements. */
    private record Sizes() implements Sink<Integer> {
        @Override
        public String destination() {
            return "sizes";
        }

        @Override
        public Preparer<Integer> preparer(DataType<Integer> type) {
            return new Preparer<>() {
                private int elements;

                @Override
                public void add(Integer element) {
                    elements++;
                }

                @Override
                public byte[] take() {
                    byte[] unit =
                            ByteBuffer.allocate(Integer.BYTES).putInt(elements).array();
                    elements = 0;
                    return unit;
                }
            };
        }

        @Override
        public SinkWriter open(Optional<SinkHistory> history) {
            return delivery -> delivery.units()
                    .forEach(unit -> UNIT_SIZES.add(ByteBuffer.wrap(unit).getInt()));
        }
    }

    /** Events that are dropped let the chunks grow, so that the keyed step's first batch is a large one. */
    @ParameterizedTest
    @CsvSource({"false, 0", "true, 0", "true, 20000"})
    void itsOutputIsSentInParts(boolean behindKeyedStep, int dropped) throws Exception {
        UNIT_SIZES.clear();
        Dataflow multiplying = (p, params) -> {
            List<Integer> numbers = new ArrayList<>(Collections.nCopies(dropped, 0));
            numbers.addAll(Collections.nCopies(EVENTS, 1));
            OrderedStream<Integer> in = p.of("in", numbers).as(Integer.class).filter(number -> number > 0);
            EventStream<?> events = behindKeyedStep ? in.keyBy(number -> number).enumerate("places") : in;
            events.flatMap(event -> COPIES).as(Integer.class).writeTo("out", new Sizes());
        };
        StreamExecutionEnvironment env = Cluster.environment(1, false, Map.of());
        WeirOnFlink.addTo(env, multiplying, new FlinkOptions());

        var result =
                Cluster.shared().requestJobResult(Cluster.submit(env, null)).get(60, TimeUnit.SECONDS);

        assertThat(result.getSerializedThrowable()).isEmpty();
        IntSummaryStatistics sizes = UNIT_SIZES.stream().mapToInt(size -> size).summaryStatistics();
        assertThat(sizes.getSum()).isEqualTo((long) EVENTS * COPIES.size());
        assertThat(sizes.getMax()).isLessThan(200_000);
    }
}
