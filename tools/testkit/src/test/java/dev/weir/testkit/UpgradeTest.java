package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.weir.Dataflow;
import dev.weir.Job;
import dev.weir.Options;
import dev.weir.engine.Weir;
import dev.weir.error.WeirException;
import dev.weir.function.Folder;
import dev.weir.function.Mapper;
import dev.weir.function.Output;
import dev.weir.function.StatefulFunction;
import dev.weir.state.Expiry;
import dev.weir.state.MapState;
import dev.weir.state.MultimapState;
import dev.weir.state.TimerFamily;
import dev.weir.state.ValueState;
import dev.weir.store.StoredState;
import dev.weir.store.Table;
import dev.weir.store.simulation.SimulatedCrash;
import dev.weir.stream.Aggregate;
import dev.weir.testkit.machine.MemorySink;
import dev.weir.testkit.machine.SimulatedRun;
import dev.weir.testkit.machine.Simulator;
import dev.weir.type.DataType;
import dev.weir.type.Default;
import dev.weir.upgrade.Migration;
import dev.weir.upgrade.Upgrades;
import dev.weir.window.Windows;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a changed pipeline makes of the folder that an earlier version left. */
class UpgradeTest {
    record OldTag(String name) {}

    record Tag(@Default("7") int shelf, String name) {}

    record Label(String text) {}

    private Simulator machine = Fixtures.simulator(1);
    private Script.Ordered<String> input = new Script.Ordered<>(String.class, List.of("a", "b", "a"));
    private MemorySink<String> output = Fixtures.sink(String.class);

    private void run(Dataflow dataflow, String... more) {
        input.add(List.of(more));
        SimulatedRun run = Fixtures.start(machine, dataflow);
        run.settle();
        run.stop();
    }

    private void assertRefused(Dataflow dataflow, String... phrases) {
        Map<Table, String> before = contents();
        assertThatThrownBy(() -> Fixtures.start(machine, dataflow))
                .isInstanceOf(WeirException.class)
                .hasMessageContainingAll(phrases);
        assertThat(contents()).isEqualTo(before);
    }

    private Map<Table, String> contents() {
        try (StoredState stored = machine.stored()) {
            return stored.tables().stream()
                    .filter(table -> !table.name().equals("weir_sinks"))
                    .collect(Collectors.toMap(
                            table -> table, table -> stored.rows(table.name()).toString()));
        }
    }

    private static Dataflow with(Consumer<Upgrades> rules, Dataflow dataflow) {
        return (p, params) -> {
            rules.accept(p.upgrades());
            dataflow.define(p, params);
        };
    }

    private Dataflow counting(String source, String step, String sink) {
        return (p, params) -> p.read(source, input)
                .keyBy(word -> word)
                .process(step, Fixtures.RunningCount::new)
                .writeTo(sink, output);
    }

    /** Takes events such as {@code a:10}, a word and a time. */
    private <T> Dataflow tagging(String step, String state, Class<T> type, Mapper<String, T> tag) {
        return (p, params) -> p.read("input", input)
                .withTimestampMillis(event -> Long.parseLong(event.substring(2)), Duration.ZERO)
                .keyBy(event -> 0)
                .process(step, () -> new Tags<>(state, type, tag))
                .writeTo("output", output);
    }

    private static final class Tags<T> extends StatefulFunction<Integer, String, String> {
        private final Mapper<String, T> tagOf;
        private final MultimapState<T, String> events;
        private final MapState<T, T> seen;
        private final TimerFamily<T> quiet;

        Tags(String state, Class<T> type, Mapper<String, T> tagOf) {
            this.tagOf = tagOf;
            this.events = multimap(state, type, String.class, Expiry.afterEventTime(Duration.ofMillis(100)));
            this.seen = map("seen", type, type);
            this.quiet = eventTimers("quiet", type, (key, tag, out) -> out.emit("quiet " + seen.get(tag)));
        }

        @Override
        protected void onEvent(Integer key, String event, Output<String> out) throws Exception {
            T tag = tagOf.apply(event.substring(0, 1));
            events.put(tag, event);
            seen.put(tag, tag);
            quiet.set(tag, timestamp().plusMillis(50));
            out.emit(events.get(tag).toString());
        }
    }

    /** Keeps each key's last event; one that ends in a dash clears it. */
    private <K, V> Dataflow latest(Class<K> keyType, Mapper<String, K> key, Class<V> type, Mapper<String, V> value) {
        return (p, params) -> p.read("input", input)
                .keyBy(word -> key.apply(word.substring(0, 1)), DataType.of(keyType))
                .process("latest", () -> new Latest<K, V>(type, value))
                .writeTo("output", output);
    }

    private static final class Latest<K, V> extends StatefulFunction<K, String, String> {
        private final ValueState<V> last;
        private final Mapper<String, V> parse;

        Latest(Class<V> type, Mapper<String, V> parse) {
            this.last = value("word", type);
            this.parse = parse;
        }

        @Override
        protected void onEvent(K key, String event, Output<String> out) throws Exception {
            if (last.isPresent()) {
                out.emit(key + " had " + last.get());
            }
            if (event.endsWith("-")) {
                last.clear();
            } else {
                last.set(parse.apply(event));
            }
        }
    }

    private Dataflow latestText() {
        return latest(String.class, word -> word, String.class, word -> word);
    }

    private void feedOnly(String... events) {
        input = new Script.Ordered<>(String.class, List.of(events));
    }

    @Test
    void aSourceAStepAndASinkAreRenamedAsTheRefusalSays() {
        run(counting("input", "words", "output"));
        Dataflow renamed = counting("lines", "words_seen", "results");
        assertRefused(
                renamed,
                "p.upgrades().renameSource(\"input\", \"lines\");",
                "p.upgrades().renameStep(\"words\", \"words_seen\");",
                "p.upgrades().renameSink(\"output\", \"results\");");

        Dataflow settled = with(
                rules -> rules.renameSource("input", "lines")
                        .renameStep("words", "between")
                        .renameStep("between", "words_seen")
                        .renameSink("output", "results"),
                renamed);
        run(settled, "a");
        run(settled, "a");

        assertThat(output.elements()).containsExactlyInAnyOrder("a1", "b1", "a2", "a3", "a4");
        try (StoredState stored = machine.stored()) {
            assertThat(stored.rows("weir_steps")).extracting(row -> row.key()).doesNotContain("input", "words");
        }
    }

    @Test
    void aRenamedSinkGetsWhatItIsOwed() {
        output.failAt(0);
        assertThatThrownBy(() -> run(counting("input", "words", "output"))).hasMessageContaining("cannot write");

        run(with(rules -> rules.renameSink("output", "results"), counting("input", "words", "results")));

        assertThat(output.elements()).containsExactlyInAnyOrder("a1", "b1", "a2");
    }

    @Test
    void aDroppedStepAndSourceLeaveNothingButTheirNeighbours() {
        run((p, params) -> {
            counting("input", "words", "output").define(p, params);
            p.of("extra", List.of("x")).keyBy((String word) -> word).process("words_extra", Fixtures.RunningCount::new);
        });
        Dataflow smaller = counting("input", "words", "output");
        assertRefused(smaller, "dropSource(\"extra\");", "dropStep(\"words_extra\");");

        run(with(rules -> rules.dropSource("extra").dropStep("words_extra"), smaller), "a");

        assertThat(output.elements()).contains("a3");
        assertThat(contents().toString()).doesNotContain("extra");
    }

    @Test
    void aRuleThatCanNeverApplyIsRefused() {
        Dataflow counting = counting("input", "words", "output");
        run(counting);

        assertRefused(with(rules -> rules.dropState("words_count"), counting), "still declares it");
        assertRefused(
                with(rules -> rules.renameStep("old", "wordz"), counting), "'wordz', which the pipeline does not");
        assertRefused(
                with(rules -> rules.migrate("wordz", Migration.of(Integer.class, Long.class, n -> 1L)), counting),
                "'wordz'");
    }

    @Test
    void multimapsTimerFamiliesAndExpiryFollowAChangedTypeAndName() {
        feedOnly("a:10", "b:20", "a:30");
        run(tagging("tags", "events", OldTag.class, OldTag::new));
        Dataflow changed = tagging("labels", "log", Tag.class, name -> new Tag(7, name));
        assertRefused(
                with(rules -> rules.renameStep("tags", "labels"), changed),
                "renameState(\"labels_events\", \"labels_log\");");

        run(
                with(rules -> rules.renameStep("tags", "labels").renameState("labels_events", "labels_log"), changed),
                "a:40",
                "c:115",
                "a:116",
                "b:117");

        assertThat(output.elements())
                .endsWith(
                        "[a:10, a:30, a:40]",
                        "[c:115]",
                        "quiet Tag[shelf=7, name=b]",
                        "quiet Tag[shelf=7, name=a]",
                        "[a:30, a:40, a:116]",
                        "[b:20, b:117]");
    }

    @Test
    void aMigrationReachesIntoOpenSessions() {
        feedOnly("a:10", "a:20");
        run(sessions(new OldTag(""), (all, event) -> new OldTag(all.name() + "o")));
        Dataflow changed = sessions(new Label(""), (all, event) -> new Label(all.text() + "n"));
        assertRefused(
                changed,
                "the field 'name' of 'value' was removed.",
                "migrate(\"visits\", Migration.fromRow(\"record{name: string}\", Label.class, old -> ...));");

        run(
                with(
                        rules -> rules.migrate(
                                "visits", Migration.of(OldTag.class, Label.class, old -> new Label(old.name() + "|"))),
                        changed),
                "a:30",
                "a:500");

        assertThat(output.elements()).containsExactly("Label[text=oo|n]");
    }

    private <A> Dataflow sessions(A zero, Folder<A, String> step) {
        return (p, params) -> p.read("input", input)
                .withTimestampMillis(event -> Long.parseLong(event.substring(2)), Duration.ZERO)
                .keyBy(event -> 0)
                .window(Windows.sessions(Duration.ofMillis(100)))
                .aggregate("visits", Aggregate.commutative("a test", zero, step, (left, right) -> left))
                .entries()
                .map(entry -> entry.value().value().toString())
                .writeTo("output", output);
    }

    @Test
    void aMigrationSeesOnlyLiveRowsAndAFailureNamesTheKey() {
        feedOnly("a?", "b?", "c?");
        run(latestText());
        run(latestText(), "a1", "b-");
        Mapper<String, Integer> number = word -> Integer.valueOf(word.substring(1));
        Dataflow changed = with(
                rules -> rules.migrate("latest_word", Migration.of(String.class, Integer.class, number)),
                latest(String.class, word -> word, Integer.class, number));

        assertRefused(changed, "The state 'latest_word' cannot be upgraded at the key c.", "NumberFormatException");

        run(latestText(), "c3");
        run(changed, "a5", "b5", "c5");
        assertThat(output.elements())
                .contains("a had 1", "c had 3")
                .filteredOn(line -> line.startsWith("b"))
                .hasSize(1);
    }

    @Test
    void keysThatCollideAreRefusedUnlessOneIsGone() {
        feedOnly("a1", "A2");
        run(latestText());
        Mapper<String, Label> label = word -> new Label(word.toLowerCase(Locale.ROOT));
        Dataflow changed = with(
                rules -> rules.migrateKeys("latest", Migration.of(String.class, Label.class, label)),
                latest(Label.class, label, String.class, word -> word));

        assertRefused(changed, "both become Label[text=a]");

        run(latestText(), "A-");
        run(changed, "a3");
        assertThat(output.elements()).endsWith("Label[text=a] had a1");
    }

    @Test
    void subKeysThatCollideAreRefused() {
        feedOnly("a:10", "b:20");
        run(tagging("tags", "events", OldTag.class, OldTag::new));

        assertRefused(
                with(
                        rules -> rules.migrate(
                                "tags", Migration.of(OldTag.class, Label.class, old -> new Label("same"))),
                        tagging("tags", "events", Label.class, Label::new)),
                "both become Label[text=same]");
    }

    @Test
    void aCrashAtAnyDiskOperationOfAnUpgradeLosesNothing() {
        int crashes = 0;
        for (boolean powerLoss : List.of(false, true)) {
            for (int operation = 0; upgradeCrashes(operation, powerLoss); operation++) {
                crashes++;
            }
        }
        assertThat(crashes).isGreaterThan(40);
    }

    /** The migration is not idempotent, so applying it twice would show. */
    private boolean upgradeCrashes(int operation, boolean powerLoss) {
        machine = Fixtures.simulator(operation);
        output = Fixtures.sink(String.class);
        feedOnly("a1", "b2", "c3", "b-");
        run(latestText());
        Dataflow changed = with(
                rules -> rules.migrateKeys("latest", Migration.of(String.class, OldTag.class, OldTag::new))
                        .migrate("latest", Migration.of(String.class, Label.class, old -> new Label(old + "!"))),
                latest(OldTag.class, OldTag::new, Label.class, Label::new));
        machine.disk().crashAt(machine.disk().operations() + operation);
        Throwable crash = catchThrowable(() -> run(changed, "a4"));
        assertThat(crash == null || crash instanceof SimulatedCrash)
                .as("%s", crash)
                .isTrue();
        machine.disk().restart(powerLoss);

        run(changed, "a5", "b6", "c7");

        assertThat(output.elements())
                .containsExactlyInAnyOrder(
                        "b had b2",
                        "OldTag[name=a] had Label[text=a1!]",
                        "OldTag[name=a] had Label[text=a4]",
                        "OldTag[name=c] had Label[text=c3!]");
        return crash != null;
    }

    @Test
    void aFinishedFolderIsReadThroughTheRulesOrRefused(@TempDir Path folder) throws InterruptedException {
        Options options = Options.stateIn(folder).workers(1);
        Weir.run(
                (p, params) -> p.of("words", List.of("a", "a"))
                        .keyBy((String word) -> new OldTag(word))
                        .count("seen"),
                options);
        Dataflow changed = (p, params) -> p.of("words", List.of("a", "a"))
                .keyBy((String word) -> new Tag(7, word))
                .count("counts");

        try (Job job = Weir.start(changed, options)) {
            assertThatThrownBy(job::snapshot).hasMessageContaining("renameStep(\"seen\", \"counts\");");
        }
        try (Job job = Weir.start(with(rules -> rules.renameStep("seen", "counts"), changed), options)) {
            assertThat(job.state("counts").get(new Tag(7, "a"))).contains(2L);
        }
    }
}
