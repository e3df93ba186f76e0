package dev.weir.benchmarks.corners;

/**
 * A small job on one feature of an interface.
 *
 * @param events how many it usually gets, which is fewer where one costs much by its nature
 * @param job whatever its trial needs to run it
 */
public record Feature<J>(String name, long events, J job) {}
