package dev.weir.benchmarks;

import dev.weir.benchmarks.workload.Workloads;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The engines that can be measured. */
enum Engine {
    WEIR("weir", "WeirRunner"),
    WEIR_FLINK("weir", "WeirOnFlinkRunner"),
    FLINK("flink", "FlinkRunner$Heap"),
    FLINK_ROCKSDB("flink", "FlinkRunner$RocksDb"),
    JET("jet", "JetRunner"),
    KAFKA_STREAMS("kafka", "StreamsCount");

    /** Hazelcast asks for this access, and says that it is slower without. */
    private static final List<String> JET_OPTIONS = List.of(
            "--add-modules=java.se",
            "--add-exports=java.base/jdk.internal.ref=ALL-UNNAMED",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.management/sun.management=ALL-UNNAMED",
            "--add-opens=jdk.management/com.sun.management.internal=ALL-UNNAMED");

    private final String product;
    private final String runner;

    Engine(String product, String runner) {
        this.product = product;
        this.runner = runner;
    }

    boolean isWeir() {
        return this == WEIR || this == WEIR_FLINK;
    }

    /** The file in which the build has listed its libraries. */
    String classPathFile() {
        return (this == WEIR_FLINK ? toString() : product) + ".classpath";
    }

    List<String> jvmOptions() {
        return this == JET ? JET_OPTIONS : List.of();
    }

    String runnerClass() {
        return className(runner);
    }

    /** The full name of a class in its package. Only a JVM with its class path can load one. */
    String className(String simpleName) {
        return "dev.weir.benchmarks." + product + "." + simpleName;
    }

    boolean runs(String workload) {
        if (Workloads.Group.ROWS.names().contains(workload) || Solo.names().contains(workload)) {
            return this == WEIR;
        } else if (Corners.names().contains(workload)) {
            return this == WEIR || this == Corners.engineOf(workload);
        } else if (this == WEIR_FLINK) {
            return Stream.of(
                            Workloads.Group.CORE,
                            Workloads.Group.OPERATORS,
                            Workloads.Group.SKEWED,
                            Workloads.Group.COMBINED,
                            Workloads.Group.NEXMARK)
                    .anyMatch(group -> group.names().contains(workload));
        } else if (KafkaCounts.NAMES.contains(workload)) {
            return this == WEIR || this == KAFKA_STREAMS;
        }
        return this != KAFKA_STREAMS
                && switch (workload) {
                    case Startup.NAME -> true;
                    case Footprint.NAME, Idle.NAME, Formats.NAME, FrontEnd.SPEC -> this == WEIR;
                    default ->
                        this == WEIR
                                || this == (Workloads.Group.SPILL.names().contains(workload) ? FLINK_ROCKSDB : FLINK)
                                || Workloads.Group.CORE.names().contains(workload);
                };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
