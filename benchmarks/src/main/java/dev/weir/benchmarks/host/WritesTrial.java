package dev.weir.benchmarks.host;

import dev.weir.benchmarks.trial.Trial;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Times acknowledged increments: one client beside a bare append and sync, and 64 beside SQLite. */
public final class WritesTrial implements Trial {
    private static final int MANY = 64;

    /** A disk's speed drifts, so the two sides of a ratio take turns, and the median turn counts. */
    private static final int TURNS = 5;

    private static final Duration WARM_UP = Duration.ofSeconds(3);

    private record Rates(double weir, double yardstick) {}

    @Override
    public Map<String, Number> measure(Path folder, List<String> arguments) throws Exception {
        Duration turn = Duration.ofSeconds(Long.parseLong(arguments.get(0))).dividedBy(TURNS);
        try (Counters weirCounters = new WeirCounters(folder.resolve("state"));
                Counters bareLog = new BareLog(folder.resolve("log"));
                Counters sqlite = new SqliteCounters(folder.resolve("counts.db"))) {
            Clients weir = new Clients(weirCounters);
            Rates lone = compare(weir, new Clients(bareLog), 1, turn);
            Rates many = compare(weir, new Clients(sqlite), MANY, turn);
            return Map.of(
                    "lone_write_micros", Math.round(1e6 / lone.weir()),
                    "bare_sync_micros", Math.round(1e6 / lone.yardstick()),
                    "lone_write_over_bare_sync", Trial.rounded(lone.yardstick() / lone.weir()),
                    "increments_per_second", Math.round(many.weir()),
                    "sqlite_increments_per_second", Math.round(many.yardstick()),
                    "increments_over_sqlite", Trial.rounded(many.weir() / many.yardstick()));
        }
    }

    private static Rates compare(Clients weir, Clients yardstick, int clients, Duration turn) throws Exception {
        weir.run(clients, WARM_UP);
        yardstick.run(clients, WARM_UP);
        double[] ofWeir = new double[TURNS];
        double[] ofYardstick = new double[TURNS];
        for (int index = 0; index < TURNS; index++) {
            ofWeir[index] = weir.run(clients, turn);
            ofYardstick[index] = yardstick.run(clients, turn);
        }
        weir.verify();
        yardstick.verify();
        return new Rates(medianOf(ofWeir), medianOf(ofYardstick));
    }

    private static double medianOf(double[] rates) {
        Arrays.sort(rates);
        return rates[rates.length / 2];
    }
}
