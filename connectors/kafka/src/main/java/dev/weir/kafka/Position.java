package dev.weir.kafka;

/**
 * A place in a partition.
 *
 * @param topicId tells a topic from an earlier one of the same name
 * @param next the offset to read next
 * @param end the offset before which a bounded read stops, or {@link #NO_END}
 */
record Position(String topicId, long next, long end) {
    static final long NO_END = Long.MAX_VALUE;

    Position at(long offset) {
        return new Position(topicId, offset, end);
    }
}
