package dev.weir.core.plan;

import java.io.Serializable;

/** One output of the node at {@code node} in the plan. */
public record Port(int node, String output) implements Serializable {}
