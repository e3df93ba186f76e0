package dev.weir.benchmarks;

import dev.weir.benchmarks.host.IdleTrial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a job uses while it has nothing to do. */
record Idle(Launcher launcher, Collector collector, int seconds) implements Measurement {
    static final String NAME = "idle";

    @Override
    public void take(List<Engine> engines, Report report) throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(collector.options());
        // A compiler thread that ended would take its time out of what the trial subtracts.
        options.add("-XX:-UseDynamicNumberOfCompilerThreads");
        for (Engine engine : engines) {
            for (String job : IdleTrial.JOBS) {
                List<String> arguments = List.of(job, Integer.toString(seconds));
                report.print(
                        NAME + "-" + job,
                        engine,
                        launcher.trial(engine, options, IdleTrial.class.getName(), arguments));
            }
        }
    }
}
