package dev.weir.testkit.suite;

import static dev.weir.state.TimeDomain.EVENT_TIME;
import static dev.weir.state.TimeDomain.PROCESSING_TIME;
import static java.time.Duration.ofMillis;
import static java.time.Instant.ofEpochMilli;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Dataflow;
import dev.weir.OnError;
import dev.weir.state.Expiry;
import dev.weir.state.TimeDomain;
import dev.weir.state.Timestamped;
import dev.weir.testkit.TestJob;
import dev.weir.testkit.suite.Probe.Cue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every kind of state, with and without expiry, against plain lists that are searched and filtered on each use. */
class StateModelTest extends RunnerSuite {
    private static final long LIFESPAN = 25;
    private static final List<String> WORDS = List.of("a", "b", "c", "d");

    /** The first letter of a cue's word says what to do; the rest is a key for the maps. */
    private static void obey(Probe f, Cue cue) throws Exception {
        String word = cue.word().substring(1);
        long number = cue.number();
        switch (cue.word().charAt(0)) {
            case '+' -> f.store(word, number);
            case '-' -> remove(f, word, number);
            case '0' -> clear(f);
            case '!' -> {
                remove(f, word, number);
                f.store(word, number + 1);
                clear(f);
                f.store(word, number);
                throw new IllegalStateException("failed on purpose");
            }
            default -> {}
        }
        f.say(List.of(
                cue.key(),
                f.value.getOrDefault(-1L),
                f.list.toList(),
                f.set.toSet(),
                f.map.toMap(),
                f.multimap.toMap(),
                f.multimap.get(word),
                f.sum.get(),
                f.ordered.range(ofEpochMilli(2), ofEpochMilli(8)).stream()
                        .map(Timestamped::value)
                        .toList(),
                f.sizes()));
    }

    private static void remove(Probe f, String word, long number) {
        f.list.pollFirst();
        f.set.remove(number);
        f.map.remove(word);
        f.multimap.remove(word);
        f.ordered.clearRange(ofEpochMilli(number), ofEpochMilli(number + 2));
    }

    private static void clear(Probe f) {
        f.value.clear();
        f.list.clear();
        f.set.clear();
        f.map.clear();
        f.multimap.clear();
        f.sum.clear();
        f.ordered.clear();
    }

    private record Row(String word, long number, long written) {}

    private static final class Model {
        final List<Row> value = new ArrayList<>();
        final List<Row> list = new ArrayList<>();
        final List<Row> set = new ArrayList<>();
        final List<Row> map = new ArrayList<>();
        final List<Row> multimap = new ArrayList<>();
        final List<Row> sum = new ArrayList<>();
        final List<Row> ordered = new ArrayList<>();
        final List<List<Row>> all = List.of(value, list, set, map, multimap, sum, ordered);

        void dropWrittenBy(long time) {
            all.forEach(rows -> rows.removeIf(row -> row.written() <= time));
        }

        void store(Row row) {
            replace(value, row, old -> true);
            replace(set, row, old -> old.number() == row.number());
            replace(map, row, old -> old.word().equals(row.word()));
            replace(sum, new Row("", total() + row.number(), row.written()), old -> true);
            List.of(list, multimap, ordered).forEach(rows -> rows.add(row));
        }

        void remove(String word, long number) {
            list.subList(0, Math.min(1, list.size())).clear();
            set.removeIf(row -> row.number() == number);
            List.of(map, multimap)
                    .forEach(rows -> rows.removeIf(row -> row.word().equals(word)));
            ordered.removeIf(row -> row.number() == number || row.number() == number + 1);
        }

        String describe(String key, String word) {
            Map<String, Long> byWord = new TreeMap<>();
            map.forEach(row -> byWord.put(row.word(), row.number()));
            Map<String, List<Long>> allByWord = new TreeMap<>();
            multimap.forEach(row -> allByWord
                    .computeIfAbsent(row.word(), unused -> new ArrayList<>())
                    .add(row.number()));
            List<String> range = ordered.stream()
                    .filter(row -> row.number() >= 2 && row.number() < 8)
                    .sorted(Comparator.comparingLong(Row::number))
                    .map(Row::word)
                    .toList();
            return List.of(
                            key,
                            value.isEmpty() ? -1 : value.get(0).number(),
                            list.stream().map(Row::number).toList(),
                            set.stream().map(Row::number).sorted().toList(),
                            byWord,
                            allByWord,
                            allByWord.getOrDefault(word, List.of()),
                            total(),
                            range,
                            all.stream().map(List::size).toList())
                    .toString();
        }

        private long total() {
            return sum.stream().mapToLong(Row::number).sum();
        }

        private static void replace(List<Row> rows, Row row, Predicate<Row> same) {
            long written = rows.stream().filter(same).mapToLong(Row::written).reduce(row.written(), Math::max);
            rows.removeIf(same);
            rows.add(new Row(row.word(), row.number(), written));
        }
    }

    @ParameterizedTest
    @CsvSource({
        ",false,1",
        ",true,2",
        "EVENT_TIME,false,3",
        "EVENT_TIME,false,4",
        "EVENT_TIME,true,5",
        "PROCESSING_TIME,false,6",
        "PROCESSING_TIME,true,7"
    })
    void readsGiveWhatTheModelHolds(@Nullable TimeDomain clock, boolean crashes, long seed) {
        List<Cue> cues = randomCues(new Random(seed), crashes ? 70 : 600);
        Dataflow dataflow = Probe.onEvent(StateModelTest::obey)
                .expiring(clock == null ? null : new Expiry(clock, ofMillis(LIFESPAN)));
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
            assertThat(byKey(job.end().output("out"))).isEqualTo(byKey(expected(cues, clock)));
            assertThat(job.rejected()).hasSize((int)
                    cues.stream().filter(cue -> cue.word().startsWith("!")).count());
        }
    }

    private static List<Cue> randomCues(Random random, int count) {
        String verbs = "++++++++++++---???!0";
        return IntStream.range(0, count)
                .mapToObj(index -> new Cue(
                        "k" + random.nextInt(3),
                        index + random.nextInt(random.nextInt(8) == 0 ? 40 : 4),
                        verbs.charAt(random.nextInt(verbs.length())) + WORDS.get(random.nextInt(WORDS.size())),
                        random.nextInt(10)))
                .toList();
    }

    private static List<String> expected(List<Cue> cues, @Nullable TimeDomain clock) {
        Map<String, Model> models = new HashMap<>();
        List<String> results = new ArrayList<>();
        long watermark = 0;
        long now = 0;
        for (Cue cue : cues) {
            Model model = models.computeIfAbsent(cue.key(), key -> new Model());
            String word = cue.word().substring(1);
            if (clock != null) {
                model.dropWrittenBy((clock == EVENT_TIME ? watermark : now) - LIFESPAN);
            }
            watermark = Math.max(watermark, cue.time());
            switch (cue.word().charAt(0)) {
                case '+' -> model.store(new Row(word, cue.number(), clock == EVENT_TIME ? watermark : now));
                case '-' -> model.remove(word, cue.number());
                case '0' -> model.all.forEach(List::clear);
                default -> {}
            }
            if (!cue.word().startsWith("!")) {
                results.add(model.describe(cue.key(), word));
            }
            now++;
        }
        return results;
    }

    private static Map<String, List<String>> byKey(List<String> results) {
        return results.stream().collect(Collectors.groupingBy(result -> result.substring(0, result.indexOf(','))));
    }
}
