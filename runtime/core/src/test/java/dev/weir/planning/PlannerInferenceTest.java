package dev.weir.planning;

import static dev.weir.planning.Plans.assertRefused;
import static dev.weir.planning.Plans.clicks;
import static dev.weir.planning.Plans.lastStep;
import static dev.weir.planning.Plans.timedByUser;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.core.plan.Edge;
import dev.weir.core.plan.Node;
import dev.weir.core.plan.StateSpec;
import dev.weir.core.plan.StateSpec.Kind;
import dev.weir.function.Output;
import dev.weir.planning.Plans.Click;
import dev.weir.planning.Plans.Visit;
import dev.weir.planning.Plans.Visits;
import dev.weir.stream.Entry;
import dev.weir.stream.KeyedStream;
import dev.weir.stream.OrderedStream;
import dev.weir.type.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlannerInferenceTest {
    @Test
    void countsWordsWithoutAHint() {
        Node.Keyed count = lastStep(p -> p.of("lines", List.of("a b"))
                .flatMap(PlannerInferenceTest::words)
                .keyBy(word -> word)
                .count("count_per_word"));

        assertThat(count.keyType()).isEqualTo(DataType.STRING);
        assertThat(inputOf(count)).isEqualTo(DataType.STRING);
        assertThat(count.states())
                .containsExactly(new StateSpec("count_per_word", Kind.VALUE, null, DataType.LONG, "count"));
    }

    @Test
    void findsTheStateAndTimersOfAFunction() {
        Node.Keyed visits = lastStep(p -> timedByUser(p).process("visits", Visits::new));

        assertThat(visits.keyType()).isEqualTo(DataType.STRING);
        assertThat(inputOf(visits)).isEqualTo(DataType.of(Click.class));
        assertThat(visits.states()).extracting(StateSpec::table).containsExactly("visits_visit", "visits_quiet");
        assertThat(visits.states()).extracting(StateSpec::kind).containsExactly(Kind.VALUE, Kind.EVENT_TIMER);
        assertThat(visits.states().get(0).valueType()).isEqualTo(DataType.of(Visit.class));
    }

    @Test
    void takesAFunctionsResultTypeFromItsClass() {
        Node.Keyed count =
                lastStep(p -> timedByUser(p).process("visits", Visits::new).count("n"));

        assertThat(inputOf(count)).isEqualTo(DataType.of(Visit.class));
    }

    @Test
    void takesAFoldsTypeFromItsStep() {
        Node.Keyed fold = lastStep(p -> timedByUser(p).fold("visit", Visit.NONE, Visit::with));

        assertThat(fold.states().get(0).valueType()).isEqualTo(DataType.of(Visit.class));
    }

    @Test
    void takesTheResultOfMapMultiFromItsOutput() {
        Node.Keyed count = lastStep(
                p -> timedByUser(p).mapMulti(PlannerInferenceTest::price).count("n"));

        assertThat(inputOf(count)).isEqualTo(DataType.DOUBLE);
    }

    @Test
    void typesEntriesByKeyAndValue() {
        Node.Keyed count = lastStep(p ->
                timedByUser(p).entries().keyBy(entry -> entry.key().length()).count("n"));

        assertThat(count.keyType()).isEqualTo(DataType.INT);
        assertThat(inputOf(count)).isEqualTo(DataType.generic(Entry.class, DataType.STRING, DataType.of(Click.class)));
    }

    @Test
    void needsNoTypeBetweenStatelessSteps() {
        Node.Keyed count = lastStep(p -> clicks(p)
                .map(click -> new StringBuilder(click.user()))
                .map(text -> text.toString())
                .keyBy(user -> user)
                .count("n"));

        assertThat(inputOf(count)).isEqualTo(DataType.STRING);
    }

    @Test
    void refusesElementsOfUnknownTypeUntilGivenOne() {
        assertRefused(
                p -> underOneKey(clicks(p)).count("n"), "Step 'n': The type of its elements is not known", ".as(type)");

        Node.Keyed count = lastStep(p -> underOneKey(clicks(p)).as(Click.class).count("n"));
        assertThat(inputOf(count)).isEqualTo(DataType.of(Click.class));
    }

    @Test
    void refusesAKeyOfUnknownTypeUntilGivenOne() {
        assertRefused(
                p -> clicks(p).keyBy(click -> List.of(click.user())),
                "Step 'keyBy (PlannerInferenceTest.java:",
                "': The type of its key is not known",
                "names it. Give keyBy a DataType as its second argument.");

        DataType<List<String>> names = DataType.listOf(DataType.STRING);
        Node.Keyed count = lastStep(
                p -> clicks(p).keyBy(click -> List.of(click.user()), names).count("n"));
        assertThat(count.keyType()).isEqualTo(names);
    }

    @Test
    void refusesAnAccumulatorOfUnknownType() {
        assertRefused(
                p -> timedByUser(p).fold("last", List.<String>of(), (users, click) -> List.of(click.user())),
                "Step 'last': The type of its accumulator",
                "names it. Give fold a DataType after the name.");
    }

    @Test
    void refusesElementsThatCannotBeStored() {
        assertRefused(
                p -> timedByUser(p)
                        .map(click -> new StringBuilder(click.user()))
                        .count("n"),
                "Step 'n': The type of its elements is not supported",
                "StringBuilder");
    }

    private static void price(Click click, Output<Double> out) {
        out.emit(click.price());
    }

    private static List<String> words(String line) {
        return List.of(line.split(" "));
    }

    /** Being generic, it leaves only Object in its lambda's signature. */
    private static <T> KeyedStream<String, T> underOneKey(OrderedStream<T> stream) {
        return stream.keyBy(element -> "all");
    }

    private static DataType<?> inputOf(Node.Keyed step) {
        return ((Edge.ByKey) step.inputs().get(0)).valueType();
    }
}
