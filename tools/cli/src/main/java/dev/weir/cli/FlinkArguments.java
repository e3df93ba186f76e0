package dev.weir.cli;

import dev.weir.Options;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The options of {@code weir run} that send a pipeline to Flink, and what becomes of the others there. */
final class FlinkArguments {
    private static final Duration LEAST_CHECKPOINT_INTERVAL = Duration.ofMillis(10);

    private final Syntax syntax;
    private final Argument<String> cluster;
    private final Argument<String> savepoint;
    private final Argument<Map<String, String>> configuration;

    FlinkArguments(Syntax syntax) {
        this.syntax = syntax;
        cluster = syntax.option("--flink", "local|HOST:PORT", "Run on Flink: within this process, or on a cluster.");
        savepoint = syntax.option("--from-savepoint", "PATH", "On Flink, start from this savepoint or checkpoint.");
        configuration = syntax.pairs("--flink-option", "An option of Flink's own. May be repeated.");
    }

    boolean isGiven() {
        for (Argument<?> option : List.of(savepoint, configuration)) {
            if (option.isGiven() && !cluster.isGiven()) {
                throw new UsageException(option.name() + " goes with --flink.");
            }
        }
        return cluster.isGiven();
    }

    Flink.Launch launch(Options options) {
        refuse("--memory", "Flink keeps large state with --flink-option state.backend.type=rocksdb.");
        refuse("--serve", "Write results to a sink, and watch the job through Flink.");
        refuse("--token-file", "It goes with --serve.");
        refuse("--wait-for-lock", "Stop the other run first.");
        if (!Flink.LOCAL.equals(cluster.get())) {
            refuse("--state", "A cluster keeps the state in checkpoints. Resume one with --from-savepoint.");
            refuse("--fresh", "A job on a cluster starts without state unless it has --from-savepoint.");
        }
        return new Flink.Launch(cluster.get(), options, savepoint.find(), configuration(options));
    }

    private Map<String, String> configuration(Options options) {
        Map<String, String> all = new HashMap<>();
        if (syntax.isGiven("--workers")) {
            all.put("parallelism.default", Integer.toString(options.workers()));
        }
        if (options.commitEvery().compareTo(LEAST_CHECKPOINT_INTERVAL) < 0) {
            throw new UsageException("Wrong value for --commit-every: Flink takes 10ms or more.");
        }
        all.put("execution.checkpointing.interval", options.commitEvery().toMillis() + "ms");
        configuration.find().ifPresent(all::putAll);
        return all;
    }

    private void refuse(String option, String instead) {
        if (syntax.isGiven(option)) {
            throw new UsageException(option + " does not go with --flink " + cluster.get() + ". " + instead);
        }
    }
}
