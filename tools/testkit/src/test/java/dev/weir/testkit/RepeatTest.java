package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.function.Mapper;
import dev.weir.state.Expiry;
import dev.weir.type.DataType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** A simulation repeats the elements of a retried source. */
class RepeatTest {
    /** Counts what {@code id} tells apart. */
    private static Simulation counting(Mapper<String, String> id) {
        return Simulation.of((p, params) -> p.read(
                                "in", TestInput.of(String.class).retried())
                        .deduplicate("ids", id, DataType.STRING, Expiry.afterProcessingTime(Duration.ofHours(1)))
                        .keyBy(word -> "all")
                        .count("count"))
                .send("in", "a", "b", "c")
                .expect(run -> assertThat(run.<Long>value("count", "all")).contains(3L));
    }

    @Test
    void aTrueIdSurvivesEverySchedule() {
        Simulation simulation = counting(word -> word);
        assertThat(simulation.exhaustively()).isGreaterThan(100);
        simulation.sample(1, 20);
    }

    @Test
    void anIdThatIsMadeOnArrivalIsFoundOut() {
        AtomicLong arrivals = new AtomicLong();
        Simulation simulation = counting(word -> word + arrivals.incrementAndGet());
        assertThatThrownBy(simulation::exhaustively).hasMessageContaining("replay(\"in:1 repeat=in:1\")");
        assertThatThrownBy(() -> simulation.sample(1, 20)).hasMessageContaining("repeat=in:1");
        assertThatThrownBy(() -> simulation.replay("in:2 repeat=in:2")).isInstanceOf(ScheduleFailure.class);
        simulation.replay("in:2 commit");
    }

    @Test
    void onlyARetriedSourceRepeats() {
        Simulation simulation = Simulation.of(
                (p, params) -> p.of("in", List.of("a")).keyBy(word -> word).count("count"));
        assertThatThrownBy(() -> simulation.replay("in:1 repeat=in:1")).hasMessageContaining("the retried input is []");
    }
}
