package dev.weir.checks;

import static java.util.Map.entry;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.checks.MavenModule.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DependenciesTest {
    /** A module may use those beside its name, and whatever they may use. */
    private static final Map<String, List<String>> ALLOWED = Map.ofEntries(
            entry("api", List.of()),
            entry("core", List.of("api")),
            entry("store", List.of("core")),
            entry("engine", List.of("store")),
            entry("spill", List.of("store")),
            entry("flink", List.of("store", "files")),
            entry("files", List.of("api")),
            entry("jdbc", List.of("core", "files")),
            entry("kafka", List.of("files")),
            entry("parquet", List.of("sql")),
            entry("broker", List.of()),
            entry("sql", List.of("store", "files")),
            entry("admin", List.of("engine", "sql")),
            entry("move", List.of("admin", "flink")),
            entry("yson", List.of("api")),
            entry("spec", List.of("companion", "engine", "parquet", "kafka", "jdbc", "sql")),
            entry("flow", List.of("core", "yson")),
            entry("companion", List.of("flow")),
            entry("testkit", List.of("engine")),
            entry("server", List.of("admin")),
            entry("examples", List.of("flow", "engine", "files", "kafka", "jdbc")),
            entry("spring-boot-starter", List.of("engine", "spec", "companion", "server")),
            entry("spring-examples", List.of("spring-boot-starter")),
            entry("cli", List.of("engine", "spec", "server", "admin", "sql", "jdbc", "spill", "parquet", "examples")),
            entry("cluster", List.of("cli", "flink", "move")),
            entry(
                    "benchmarks",
                    List.of(
                            "engine",
                            "spec",
                            "server",
                            "jdbc",
                            "sql",
                            "spill",
                            "parquet",
                            "examples",
                            "broker",
                            "flink")),
            entry("benchmarks-kafka", List.of("engine", "kafka", "broker")),
            entry("manual", List.of()),
            entry("bom", List.of()),
            entry("checks", List.of("engine", "files")));

    private static final Set<String> PUBLIC_API_ONLY = Set.of("examples", "spring-examples", "benchmarks");
    private static final Pattern INTERNAL = Pattern.compile("dev\\.weir\\.((core|spi|store)(\\..+)?|engine\\..+)");

    @ParameterizedTest
    @MethodSource("dev.weir.checks.MavenModule#all")
    void aModuleUsesOnlyThoseBelowIt(MavenModule module) throws Exception {
        assertThat(ALLOWED).as("Give a new module a line in ALLOWED").containsKey(module.name());
        assertThat(module.dependencies()).isSubsetOf(reachable(ALLOWED, module.name()));
    }

    @ParameterizedTest
    @MethodSource("dev.weir.checks.MavenModule#all")
    void everyPackageStatesItsJob(MavenModule module) throws Exception {
        assertThat(module.packageFolders())
                .allSatisfy(folder ->
                        assertThat(folder.resolve("package-info.java")).isRegularFile());
    }

    @Test
    void packagesFormNoCycle() throws Exception {
        List<Use> uses = new ArrayList<>();
        for (MavenModule module : MavenModule.all()) {
            uses.addAll(module.uses());
        }
        Map<String, List<String>> graph = uses.stream().collect(groupingBy(Use::from, mapping(Use::to, toList())));

        assertThat(uses).as("jdeps is understood").contains(new Use("dev.weir.engine", "dev.weir"));
        assertThat(uses.stream().filter(use -> reachable(graph, use.to()).contains(use.from())))
                .as("uses that are part of a cycle")
                .isEmpty();
    }

    @Test
    void examplesAndBenchmarksUseOnlyThePublicApi() throws Exception {
        for (MavenModule module : MavenModule.all()) {
            if (PUBLIC_API_ONLY.contains(module.name())) {
                assertThat(module.uses())
                        .noneMatch(use -> INTERNAL.matcher(use.to()).matches());
            }
        }
    }

    private static Set<String> reachable(Map<String, List<String>> graph, String start) {
        Set<String> reached = new TreeSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            for (String next : graph.getOrDefault(open.pop(), List.of())) {
                if (reached.add(next)) {
                    open.push(next);
                }
            }
        }
        return reached;
    }
}
