package dev.weir.connector;

import java.util.UUID;

/**
 * Identifies a delivery. A sink with transactions writes it beside the data, and so recognises a repetition, a stale
 * process and another pipeline's output.
 *
 * @param history stays the same for as long as the state does; starting over makes a new one
 * @param epoch grows each time a process opens the state
 * @param sequence numbers the deliveries to one destination, from 1 and without gaps
 */
public record Marker(UUID history, long epoch, long sequence) {}
