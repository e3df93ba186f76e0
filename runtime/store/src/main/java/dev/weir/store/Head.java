package dev.weir.store;

/**
 * What the head file vouches for.
 *
 * @param segment the number of the current segment, or of the last one used if the folder is empty
 * @param epoch counts the times that the folder was opened for writing; only frames that carry it may follow {@code
 *     length}
 * @param length how much of the segment is known to be synced, or zero if the folder holds no commit
 */
record Head(long segment, int epoch, long length) {
    static Head empty(long lastSegment) {
        return new Head(lastSegment, 0, 0);
    }

    boolean isEmpty() {
        return length == 0;
    }

    Head withLength(long synced) {
        return new Head(segment, epoch, synced);
    }

    Head nextEpoch() {
        return new Head(segment, epoch + 1, length);
    }

    Head nextSegment() {
        return new Head(segment + 1, epoch, 0);
    }
}
