package dev.weir.store.simulation;

/** Stands for the death of the process. It is an error so that no handler of ordinary failures takes it for one. */
public final class SimulatedCrash extends Error {
    SimulatedCrash() {
        super("The simulated process has crashed.");
    }
}
