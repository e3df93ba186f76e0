package dev.weir.benchmarks;

/** A measurement failed, for a reason that its message gives in full. */
final class BenchmarkException extends RuntimeException {
    BenchmarkException(String message) {
        super(message);
    }
}
