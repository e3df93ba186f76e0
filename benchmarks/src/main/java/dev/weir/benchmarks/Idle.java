package dev.weir.benchmarks;

import dev.weir.benchmarks.host.IdleTrial;
import java.io.IOException;
import java.util.List;

/** What a job uses while it has nothing to do. */
record Idle(Launcher launcher, int seconds) implements Measurement {
    static final String NAME = "idle";

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        for (Engine engine : engines) {
            for (String job : IdleTrial.JOBS) {
                List<String> arguments = List.of(job, Integer.toString(seconds));
                report.print(
                        NAME + "-" + job,
                        engine,
                        launcher.trial(engine, List.of(), IdleTrial.class.getName(), arguments));
            }
        }
    }
}
