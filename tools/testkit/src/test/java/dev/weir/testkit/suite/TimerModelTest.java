package dev.weir.testkit.suite;

import static dev.weir.state.TimeDomain.EVENT_TIME;
import static dev.weir.state.TimeDomain.PROCESSING_TIME;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.state.KeyTimer;
import dev.weir.state.TimeDomain;
import dev.weir.state.TimerFamily;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.TestOutput;
import dev.weir.testkit.suite.Probe.Cue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Named timers and families on either clock, against a list that is searched for the earliest. */
class TimerModelTest extends RunnerSuite {
    /** In the order in which they fire at one time, but for the tags of one family. */
    private static final List<String> TIMERS =
            List.of("first", "second", "tags:a", "tags:b", "tags:c", "tags:d", "more_tags:a");

    private static final long CANCEL = -1;

    /** Sets the timer that the word names to the number, and then fails if the word is marked so. */
    private static void obey(Probe f, Cue cue) {
        String[] name = cue.word().replace("!", "").split(":", 2);
        if (name.length == 1) {
            KeyTimer timer = name[0].equals("first") ? f.first : f.second;
            f.say(cue.word() + " was set: " + timer.time().isPresent());
            if (cue.number() == CANCEL) {
                timer.cancel();
            } else {
                timer.set(f.at(cue.number()));
            }
        } else {
            TimerFamily<String> family = name[0].equals("tags") ? f.tags : f.moreTags;
            f.say(cue.word() + " was set: " + family.time(name[1]).isPresent());
            if (cue.number() == CANCEL) {
                family.cancel(name[1]);
            } else {
                family.set(name[1], f.at(cue.number()));
            }
        }
        if (cue.word().endsWith("!")) {
            throw new IllegalStateException("failed on purpose");
        }
    }

    private record Pending(String timer, long time) {
        int rank() {
            return timer.startsWith("tags") ? 2 : TIMERS.indexOf(timer);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "EVENT_TIME,false,1",
        "EVENT_TIME,false,2",
        "EVENT_TIME,true,3",
        "PROCESSING_TIME,false,4",
        "PROCESSING_TIME,true,5"
    })
    void eachKeySeesWhatTheModelDoes(TimeDomain clock, boolean crashes, long seed) {
        List<Cue> cues = randomCues(new Random(seed), crashes ? 120 : 600);
        Dataflow dataflow = (p, params) -> Probe.onEvent(TimerModelTest::obey)
                .on(clock)
                .after(Probe.cues(p))
                .entries()
                .writeTo("out", TestOutput.create());
        try (TestJob job = runner(seed).start(dataflow, options -> options.onError(OnError.SET_ASIDE))) {
            if (crashes || clock == PROCESSING_TIME) {
                for (Cue cue : cues) {
                    job.send("in", cue).advanceClock(ofMillis(1));
                    if (crashes) {
                        job.crash();
                    }
                }
            } else {
                job.sendAll("in", cues);
            }
            List<dev.weir.stream.Entry<String, String>> output = job.end().output("out");
            for (String key : List.of("k0", "k1", "k2")) {
                assertThat(output.stream()
                                .filter(entry -> entry.key().equals(key))
                                .map(entry -> entry.value()))
                        .containsExactlyElementsOf(expected(key, cues, clock));
            }
            assertThat(job.rows("probe_tags")).isEmpty();
        }
    }

    private static List<Cue> randomCues(Random random, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> new Cue(
                        "k" + random.nextInt(3),
                        index + random.nextInt(6),
                        TIMERS.get(random.nextInt(TIMERS.size())) + (random.nextInt(12) == 0 ? "!" : ""),
                        random.nextInt(6) == 0 ? CANCEL : (index + random.nextInt(40)) / 8 * 8L))
                .toList();
    }

    private static List<String> expected(String key, List<Cue> cues, TimeDomain clock) {
        List<Pending> pending = new ArrayList<>();
        List<String> seen = new ArrayList<>();
        long reached = clock == EVENT_TIME ? Long.MIN_VALUE : 0;
        for (Cue cue : cues) {
            if (cue.key().equals(key) && !cue.word().endsWith("!")) {
                seen.add(cue.word() + " was set: "
                        + pending.removeIf(timer -> timer.timer().equals(cue.word())));
                if (cue.number() != CANCEL) {
                    pending.add(new Pending(cue.word(), cue.number()));
                }
            }
            reached = clock == EVENT_TIME ? Math.max(reached, cue.time()) : reached + 1;
            fire(pending, reached, seen);
        }
        fire(pending, Long.MAX_VALUE, seen);
        return seen;
    }

    private static void fire(List<Pending> pending, long reached, List<String> seen) {
        pending.sort(Comparator.comparingLong(Pending::time).thenComparingInt(Pending::rank));
        while (!pending.isEmpty() && pending.get(0).time() <= reached) {
            seen.add(pending.remove(0).timer());
        }
    }
}
