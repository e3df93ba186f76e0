package dev.weir.stream;

/** An average, kept as its parts so that it can be added to. */
public record Mean(double sum, long count) {
    public double value() {
        return sum / count;
    }
}
