package dev.weir.engine;

import dev.weir.Summary;
import dev.weir.engine.host.Desk;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;

/** The job of a folder whose run had already finished. */
final class FinishedJob extends HostedJob {
    FinishedJob(Desk desk) {
        super(desk);
        desk.close(null);
    }

    @Override
    public Summary await() {
        return summary();
    }

    @Override
    public Summary summary() {
        return new Summary(
                Summary.Status.ALREADY_FINISHED,
                true,
                Duration.ZERO,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                OptionalDouble.of(1),
                Optional.empty());
    }

    @Override
    public void finish() {}

    @Override
    public void close() {}
}
