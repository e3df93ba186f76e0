package dev.weir.core.codec;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/**
 * UTF-8 in which an unpaired surrogate takes three bytes like any other character, where the JDK would write a question
 * mark. Cutting a string in the middle of an emoji is enough to make one.
 */
final class Wtf8 {
    private static final int SURROGATE_LEAD = 0xED;
    private static final char REPLACEMENT = '\uFFFD';

    private Wtf8() {}

    static byte[] encode(String text) {
        int surrogate = nextUnpaired(text, 0);
        if (surrogate < 0) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int start = 0;
        for (; surrogate >= 0; surrogate = nextUnpaired(text, start)) {
            out.writeBytes(text.substring(start, surrogate).getBytes(StandardCharsets.UTF_8));
            out.write(SURROGATE_LEAD);
            out.write(0x80 | (text.charAt(surrogate) >>> 6 & 0x3F));
            out.write(0x80 | (text.charAt(surrogate) & 0x3F));
            start = surrogate + 1;
        }
        out.writeBytes(text.substring(start).getBytes(StandardCharsets.UTF_8));
        return out.toByteArray();
    }

    private static int nextUnpaired(String text, int from) {
        for (int i = from; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                return i;
            }
            i += Character.charCount(codePoint);
        }
        return -1;
    }

    static String decode(byte[] bytes, int offset, int length) {
        String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
        return text.indexOf(REPLACEMENT) < 0 ? text : decodeWithSurrogates(bytes, offset, offset + length);
    }

    private static String decodeWithSurrogates(byte[] bytes, int offset, int end) {
        StringBuilder text = new StringBuilder();
        int start = offset;
        for (int i = offset; i + 2 < end; i++) {
            if (i >= start && (bytes[i] & 0xFF) == SURROGATE_LEAD && (bytes[i + 1] & 0xE0) == 0xA0) {
                text.append(new String(bytes, start, i - start, StandardCharsets.UTF_8));
                text.append((char) (0xD000 | (bytes[i + 1] & 0x3F) << 6 | (bytes[i + 2] & 0x3F)));
                start = i + 3;
            }
        }
        return text.append(new String(bytes, start, end - start, StandardCharsets.UTF_8))
                .toString();
    }
}
