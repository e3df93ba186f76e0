package dev.weir.json;

import java.io.InputStream;
import java.util.Arrays;

/**
 * Lets one parser read many messages, and never beyond the one at hand: the stream ends where the message does, until
 * the next is loaded.
 */
final class MessageFeed extends InputStream {
    /** Spaces after a message end a bare number, and keep the last name clear of the parser's slow end-of-buffer path. */
    private static final int PADDING_BYTES = 16;

    private static final byte[] NOTHING = {};

    private byte[] bytes = NOTHING;
    private int start;
    private int end;
    private int next; // passes the end by the padding
    private long fedEarlier;
    private boolean exhausted;

    void load(byte[] message, int offset, int length) {
        fedEarlier += next - start;
        bytes = message;
        start = offset;
        end = offset + length;
        next = offset;
    }

    void unload() {
        bytes = NOTHING;
    }

    byte[] bytes() {
        return bytes;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** Whether the parser has asked for more than a message held, which is the end of it. */
    boolean isExhausted() {
        return exhausted;
    }

    long totalFed() {
        return fedEarlier + next - start;
    }

    /** Where an offset in the whole stream lies in the current message's array. */
    int indexOf(long streamOffset) {
        return (int) Math.max(start, Math.min(end, start + streamOffset - fedEarlier));
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        if (next > end) {
            exhausted = true;
            return -1;
        }
        int count = Math.min(length, end - next);
        int padding = Math.min(length - count, PADDING_BYTES);
        System.arraycopy(bytes, next, buffer, offset, count);
        Arrays.fill(buffer, offset + count, offset + count + padding, (byte) ' ');
        next += count + padding;
        return count + padding;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
