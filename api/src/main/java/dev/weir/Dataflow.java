package dev.weir;

/** A program for Weir. Its one method wires sources, steps and sinks together; it reads no input itself. */
@FunctionalInterface
public interface Dataflow {
    void define(Pipeline p, Parameters params);
}
