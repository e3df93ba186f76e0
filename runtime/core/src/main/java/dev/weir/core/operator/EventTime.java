package dev.weir.core.operator;

/**
 * Where an element stands in event time. Its step's results inherit this.
 *
 * @param watermark by which it is late or not
 * @param promise a watermark that no later element from the same key will fall behind, unless that one is late too.
 *     Where the next step gets that key's elements in order, it fires its timers up to here first.
 */
public record EventTime(long timestamp, long watermark, long promise) {}
