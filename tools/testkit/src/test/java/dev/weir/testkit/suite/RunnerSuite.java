package dev.weir.testkit.suite;

import dev.weir.testkit.TestRunner;

/** The base of tests that every runner must pass. They reach it only through {@link TestRunner}. */
abstract class RunnerSuite {
    protected TestRunner runner(long seed) {
        return TestRunner.simulated(seed);
    }
}
