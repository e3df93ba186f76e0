package dev.weir.engine.task;

/** The engine's only source of time, so that a simulation can supply its own. */
public interface Clock {
    Clock SYSTEM = new Clock() {
        @Override
        public long millis() {
            return System.currentTimeMillis();
        }

        @Override
        public long nanos() {
            return System.nanoTime();
        }
    };

    /** The wall clock, since 1970. */
    long millis();

    /** For measuring: it never goes back, and its zero means nothing. */
    long nanos();
}
