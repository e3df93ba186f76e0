package dev.weir.connector;

/** A source that is one sequence: each split is read to its end before the next, in the order they are listed. */
public interface OrderedSource<T, P> extends Source<T, P> {}
