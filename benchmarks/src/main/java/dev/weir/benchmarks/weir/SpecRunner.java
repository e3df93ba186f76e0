package dev.weir.benchmarks.weir;

import dev.weir.Job;
import dev.weir.Parameters;
import dev.weir.benchmarks.trial.Runner;
import dev.weir.benchmarks.workload.Generator;
import dev.weir.benchmarks.workload.LongCounts;
import dev.weir.benchmarks.workload.WordCounts;
import dev.weir.benchmarks.workload.Workload;
import dev.weir.benchmarks.workload.Workloads;
import dev.weir.engine.Weir;
import dev.weir.spec.Spec;
import dev.weir.type.DataType;
import java.nio.file.Path;

/** The running counts of {@link CountJobs}, written as a spec. */
public final class SpecRunner implements Runner {
    private static final String SPEC = """
            topics:
              events:
                schema: {value: {type: %1$s}}
                java: {class: %3$s, parameters: {workload: "${workload}"}}
              sum:
                schema: {value: {type: i64}}
                java: {class: %4$s}
            services:
              counter:
                sources: [{id: events}]
                states:
                  counts:
                    type: keyed-state
                    properties:
                      key: {type: %1$s}
                      value: {type: arrow-row, properties: {count: {type: u32}}}
                partition:
                  assign-key:
                    run: %2$s key(%2$s event) { return event; }
                  update-state:
                    run: |
                      long count(%2$s event) {
                        var row = counts();
                        row.count += 1;
                        row.update();
                        return row.count;
                      }
                sinks: [{id: sum}]
            """;

    @Override
    public void run(Workload workload, Path folder) throws InterruptedException {
        boolean words = workload instanceof WordCounts;
        Spec spec = Spec.parse(
                "counts.yaml",
                SPEC.formatted(
                        words ? "string" : "i64",
                        words ? "String" : "Long",
                        Events.class.getName(),
                        Sum.class.getName()));
        String name = Workloads.ALL.stream()
                .filter(entry -> entry.workload().equals(workload))
                .findFirst()
                .orElseThrow()
                .name();
        try (Job job = Weir.start(spec, WeirRunner.options(folder).parameter("workload", name))) {
            job.await();
        }
    }

    /** The feed, as a spec can name it. */
    public static final class Events extends NamedFeed {
        public Events(DataType<Object> type, Parameters parameters) {
            super(new FeedSource<>(
                    type, keysOf(Workloads.named(parameters.string("workload")).workload())));
        }

        private static Generator<Object> keysOf(Workload workload) {
            return workload instanceof WordCounts words ? words::word : ((LongCounts) workload)::key;
        }
    }

    /** The meter, as a spec can name it. */
    public static final class Sum extends SummingSink {
        public Sum(DataType<Long> type, Parameters parameters) {}
    }
}
