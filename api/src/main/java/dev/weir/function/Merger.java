package dev.weir.function;

/** Combines two values of one type, and changes neither. */
@FunctionalInterface
public interface Merger<A> extends Folder<A, A> {}
