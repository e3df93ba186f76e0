package dev.weir.benchmarks.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.weir.benchmarks.workload.LongCounts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MeterTest {
    private static final LongCounts WORKLOAD = new LongCounts(100);
    private static final int EVENTS = 10_000;

    private final Meter meter = new Meter(WORKLOAD);
    private final Map<Long, Long> state = new HashMap<>();

    @Test
    void acceptsAFaithfulEngine() throws InterruptedException {
        process(0, EVENTS);

        meter.verify(0, EVENTS);
        assertThat(meter.await(1).events()).isEqualTo(EVENTS);
    }

    @Test
    void noticesThatOneKeyLostItsState() {
        process(0, EVENTS / 2);
        state.remove(7L);
        process(EVENTS / 2, EVENTS);

        assertThatIllegalStateException().isThrownBy(() -> meter.verify(0, EVENTS));
    }

    @Test
    void noticesAnEventThatNeverCameOut() {
        process(0, EVENTS - 1);

        assertThatIllegalStateException().isThrownBy(() -> meter.verify(0, EVENTS));
    }

    private void process(long from, long to) {
        Tally tally = new Tally();
        for (long index = from; index < to; index++) {
            tally.add(state.merge(WORKLOAD.key(index), 1L, Long::sum));
        }
        meter.record(List.of(tally.take()));
    }
}
