package dev.weir.spec.block;

import java.io.Serializable;
import java.util.List;

/**
 * A block with the states that it uses.
 *
 * @param own those of its service that it updates or flushes
 * @param borrowed those of other services that it reads
 * @param usesKey whether its code may ask for the key. Otherwise none is kept for it, and so none need be boxed.
 */
public record Call(Block.Recipe block, List<StateTable> own, List<StateTable> borrowed, boolean usesKey)
        implements Serializable {}
