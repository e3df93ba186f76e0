package dev.weir.stream;

/** A value with its place among those of its key, counted from 0. */
public record Numbered<V>(long index, V value) {}
