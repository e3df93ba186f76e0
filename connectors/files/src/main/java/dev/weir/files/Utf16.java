package dev.weir.files;

/** Recognises UTF-16 and UTF-32 in order to refuse them: much of either is valid UTF-8, and would be read as garbage. */
final class Utf16 {
    private static final int SAMPLE_BYTES = 4 << 10;

    private Utf16() {}

    /** Judges by a byte-order mark, or by the zero bytes in the first two characters or in most line ends. */
    static boolean begins(byte[] bytes, int length) {
        if (length < 2) {
            return false;
        }
        int mark = ((bytes[0] & 0xFF) << 8) | (bytes[1] & 0xFF);
        return mark == 0xFFFE || mark == 0xFEFF || startsWide(bytes, length) || mostLineEndsAreWide(bytes, length);
    }

    private static boolean startsWide(byte[] bytes, int length) {
        return length >= 4 && (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0 ? bytes[2] == 0 : bytes[3] == 0);
    }

    private static boolean mostLineEndsAreWide(byte[] bytes, int length) {
        int lead = 0;
        for (int i = 0; i < Math.min(length, SAMPLE_BYTES); i++) {
            if (bytes[i] == '\n') {
                int otherHalf = i ^ 1;
                lead += otherHalf < length && bytes[otherHalf] == 0 ? 1 : -1;
            }
        }
        return lead > 0;
    }
}
