package dev.weir.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.Pipeline;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs javac on one line of misuse, and on a twin that differs only by the fix. */
class MisuseTest {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final String NO_SUCH_METHOD = "compiler.err.cant.resolve";
    private static final String WRONG_ARGUMENTS = "compiler.err.cant.apply";
    private static final String WRONG_TYPE = "compiler.err.prob.found.req";

    private static final String PRELUDE = """
            import dev.weir.Pipeline;
            import dev.weir.connector.*;
            import dev.weir.function.*;
            import dev.weir.split.*;
            import dev.weir.state.*;
            import dev.weir.stream.*;
            import java.time.Duration;

            class Sample {
              record Sale(String shop, long id, long amount) {}

              static class PerShop extends StatefulFunction<String, Sale, Sale> {
                protected void onEvent(String shop, Sale sale, Output<Sale> out) {}
              }

              Pipeline p;
              Source<Sale, ?> source;
              Sink<Sale> sink;
              Expiry expiry;
              SideInput<String, Sale> latest;
              OrderedStream<Sale> ordered;
              EventStream<Sale> unordered;
              RetriedStream<Sale> retried;
              OrderedKeyedStream<String, Sale> sequences;
              KeyedStream<String, Sale> keyed;
              KeyedState<String, Long> counts;

              void define() {
            """;

    /** A line in which {@code #} stands for the part that differs. */
    private record Misuse(String what, String error, String line, String wrong, String right) {
        @Override
        public String toString() {
            return what;
        }
    }

    static Stream<Misuse> misuses() {
        return Stream.of(ofKeys(), ofOrder(), ofRetries(), ofTiming(), ofSplitting())
                .flatMap(List::stream);
    }

    private static List<Misuse> ofKeys() {
        String byShop = ".keyBy(Sale::shop)";
        return List.of(
                new Misuse("state without a key", NO_SUCH_METHOD, "ordered#.process(\"f\", PerShop::new);", "", byShop),
                new Misuse("a count without a key", NO_SUCH_METHOD, "keyed#.count(\"n\");", ".values()", ""),
                new Misuse(
                        "a function for another key",
                        WRONG_ARGUMENTS,
                        "ordered.keyBy(#).process(\"f\", PerShop::new);",
                        "Sale::id",
                        "Sale::shop"),
                new Misuse(
                        "a look-up by another key",
                        WRONG_ARGUMENTS,
                        "ordered.keyBy(#).lookUp(\"l\", counts.complete(), (sale, count) -> sale);",
                        "Sale::id",
                        "Sale::shop"),
                new Misuse(
                        "a join on another key",
                        WRONG_ARGUMENTS,
                        "var right = ordered.keyBy(#); keyed.join(\"j\", right);",
                        "Sale::id",
                        "Sale::shop"));
    }

    private static List<Misuse> ofOrder() {
        String first = ".first(\"f\");";
        return List.of(
                needsOrder("fold", "\"f\", 0L, (sum, sale) -> sale.amount()"),
                needsOrder("scan", "\"f\", 0L, (sum, sale) -> sale.amount()"),
                needsOrder("foldUntil", "\"f\", 0L, (sum, sale) -> sale.amount(), sum -> sum > 9"),
                new Misuse(
                        "reduce on it without a reason",
                        WRONG_ARGUMENTS,
                        "keyed.reduce(\"f\", (a, b) -> a#);",
                        "",
                        ", \"all are alike\""),
                needsOrder("first", "\"f\""),
                needsOrder("limit", "\"f\", 3"),
                needsOrder("enumerate", "\"f\""),
                new Misuse("first after regrouping", NO_SUCH_METHOD, "sequences#" + first, ".keyBy(Sale::id)", ""),
                new Misuse(
                        "first after a merge",
                        NO_SUCH_METHOD,
                        "sequences.merge(sequences)#" + first,
                        "",
                        ".sortByTime(\"s\")"));
    }

    private static Misuse needsOrder(String step, String arguments) {
        String line = "#.keyBy(Sale::shop)." + step + "(" + arguments + ");";
        return new Misuse(step + " on unordered input", NO_SUCH_METHOD, line, "unordered", "ordered");
    }

    private static List<Misuse> ofRetries() {
        String once = ".deduplicate(\"ids\", Sale::id, expiry)";
        String byShop = "retried.keyBy(Sale::shop)";
        return List.of(
                new Misuse(
                        "a sum over retried input",
                        WRONG_ARGUMENTS,
                        byShop + ".aggregate(\"a\", Aggregate.#(Sale::amount));",
                        "sum",
                        "max"),
                new Misuse(
                        "a merely commutative aggregate of it",
                        WRONG_ARGUMENTS,
                        byShop
                                + ".aggregate(\"a\", Aggregate.#(\"why\", 0L, (Long bits, Sale sale) -> bits | sale.id()));",
                        "commutative",
                        "idempotent"),
                new Misuse("a count of it", NO_SUCH_METHOD, byShop + "#.count(\"n\");", "", once),
                new Misuse(
                        "a function with state on it",
                        NO_SUCH_METHOD,
                        byShop + "#.process(\"f\", PerShop::new);",
                        "",
                        once),
                new Misuse("a sink for it", NO_SUCH_METHOD, "retried#.writeTo(\"out\", sink);", "", once),
                new Misuse("a merge that would hide it", WRONG_ARGUMENTS, "unordered.merge(retried#);", "", once),
                new Misuse(
                        "a source that would lose its mark",
                        WRONG_TYPE,
                        "# marked = source.retried();",
                        "Source<Sale, ?>",
                        "RetriedSource<Sale>"));
    }

    private static List<Misuse> ofTiming() {
        String why = ", \"any recent value will do\"";
        return List.of(
                new Misuse(
                        "a live look-up without a reason",
                        WRONG_ARGUMENTS,
                        "var slice = counts.live(#);",
                        "",
                        "\"any will do\""),
                new Misuse(
                        "a look-up that does not say when",
                        WRONG_ARGUMENTS,
                        "keyed.lookUp(\"l\", counts#, (sale, count) -> sale);",
                        "",
                        ".complete()"),
                new Misuse(
                        "a periodic snapshot without a reason",
                        WRONG_ARGUMENTS,
                        "counts.every(Duration.ofSeconds(1)#);",
                        "",
                        why),
                new Misuse(
                        "changing values as a stream",
                        NO_SUCH_METHOD,
                        "sequences.#.stream();",
                        "count(\"n\")",
                        "first(\"f\")"),
                new Misuse(
                        "a live side input without a reason",
                        WRONG_ARGUMENTS,
                        "keyed.withLiveSideInput(latest, keyed#);",
                        "",
                        why),
                new Misuse(
                        "an assumed order without a reason",
                        WRONG_ARGUMENTS,
                        "keyed.assumeOrdered(#);",
                        "",
                        "\"one writer\""));
    }

    private static List<Misuse> ofSplitting() {
        String splittable = "SplittableFunction<Sale, OffsetRange, Sale>";
        return List.of(new Misuse(
                "a splittable function with state",
                NO_SUCH_METHOD,
                "abstract class F extends # { ValueState<Long> total = value(\"total\", Long.class); }",
                splittable,
                "StatefulFunction<String, Sale, Sale>"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("misuses")
    void isRejectedOnItsLine(Misuse misuse, @TempDir Path classes) {
        assertThat(compile(misuse.line().replace("#", misuse.right()), classes)).isEmpty();
        assertThat(compile(misuse.line().replace("#", misuse.wrong()), classes))
                .singleElement()
                .satisfies(error -> {
                    assertThat(error.getLineNumber()).isEqualTo(PRELUDE.lines().count() + 1);
                    assertThat(error.getCode()).as("%s", error).startsWith(misuse.error());
                });
    }

    private static List<Diagnostic<? extends JavaFileObject>> compile(String line, Path classes) {
        JavaFileObject file =
                new SimpleJavaFileObject(URI.create("string:///Sample.java"), JavaFileObject.Kind.SOURCE) {
                    @Override
                    public String getCharContent(boolean ignoreEncodingErrors) {
                        return PRELUDE + line + "\n}}";
                    }
                };
        // Without verbose diagnostics, javac reports some wrong arguments as wrong types.
        List<String> options =
                List.of("-proc:none", "-Xdiags:verbose", "-cp", folderOf(Pipeline.class), "-d", classes.toString());
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JAVAC.getTask(null, null, diagnostics, options, null, List.of(file)).call();
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }

    private static String folderOf(Class<?> type) {
        return Path.of(URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toString();
    }
}
