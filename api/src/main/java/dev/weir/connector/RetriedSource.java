package dev.weir.connector;

/**
 * Marks a source that may hold an element more than once, as when its producers send again after a timeout. It is not a
 * {@link Source} itself, so that the mark cannot be lost on the way to the pipeline.
 */
public record RetriedSource<T>(Source<T, ?> source) {}
