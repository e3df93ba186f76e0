package dev.weir.testkit;

import dev.weir.Dataflow;
import dev.weir.Options;
import java.util.function.Consumer;

/** Starts pipelines under a test's control. */
public interface TestRunner {
    /** The real engine on the calling thread, with a simulated clock and disk. */
    static TestRunner simulated() {
        return simulated(0);
    }

    /** @param seed picks worker counts, batch sizes and the order in which workers move; the same gives the same run */
    static TestRunner simulated(long seed) {
        return setup -> SimulatedJob.start(setup, seed);
    }

    /**
     * Starts the pipeline with each source replaced by one that the test scripts, and each sink by a capture. Only the
     * application's inputs, the lists of {@code p.of}, and what the setup keeps real, stay as they are.
     */
    TestJob start(TestSetup setup);

    default TestJob start(Dataflow dataflow) {
        return start(TestSetup.of(dataflow));
    }

    default TestJob start(Dataflow dataflow, Consumer<Options> settings) {
        return start(TestSetup.of(dataflow).options(settings));
    }
}
