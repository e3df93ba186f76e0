package dev.weir.yson;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weir.error.WeirException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Writes one document, and refuses one that the parser would. */
final class YsonWriter {
    /** A character for each byte. A stream would take a lock for each. */
    private final StringBuilder out = new StringBuilder(128);

    private final boolean binary;

    YsonWriter(boolean binary) {
        this.binary = binary;
    }

    byte[] document(YTreeNode node) {
        node(node, 0);
        return out.toString().getBytes(ISO_8859_1);
    }

    private void node(YTreeNode node, int depth) {
        if (!node.getAttributes().isEmpty()) {
            entries('<', node.getAttributes(), '>', depth);
        }
        if (node.isMapNode()) {
            entries('{', node.asMap(), '}', depth);
        } else if (node.isListNode()) {
            items(node.asList(), depth);
        } else {
            scalar(node);
        }
        if (out.length() > Yson.MAX_BYTES) {
            throw new WeirException(
                    "The value is larger as YSON than the limit of " + (Yson.MAX_BYTES >> 20) + " MiB.");
        }
    }

    private void entries(char open, Map<String, YTreeNode> entries, char close, int depth) {
        open(open, depth);
        int start = out.length();
        entries.forEach((key, value) -> {
            separate(start);
            scalar(YTreeNode.of(key));
            out.append('=');
            node(value, depth + 1);
        });
        out.append(close);
    }

    private void items(List<YTreeNode> items, int depth) {
        open('[', depth);
        int start = out.length();
        for (YTreeNode item : items) {
            separate(start);
            node(item, depth + 1);
        }
        out.append(']');
    }

    private void open(char bracket, int depth) {
        if (depth >= Yson.MAX_DEPTH) {
            throw new WeirException("The value nests deeper than YSON's limit of " + Yson.MAX_DEPTH + " levels.");
        }
        out.append(bracket);
    }

    private void separate(int start) {
        if (out.length() > start) {
            out.append(';');
        }
    }

    private void scalar(YTreeNode node) {
        if (binary) {
            binary(node);
        } else {
            text(node);
        }
    }

    private void text(YTreeNode node) {
        switch (node.kind()) {
            case STRING -> quoted(node.ownBytes());
            case INT64 -> out.append(node.longValue());
            case UINT64 -> out.append(Long.toUnsignedString(node.longValue())).append('u');
            case DOUBLE -> out.append(text(node.doubleValue()));
            case BOOLEAN -> out.append('%').append(node.boolValue());
            default -> out.append('#');
        }
    }

    private static String text(double value) {
        if (Double.isFinite(value)) {
            return Double.toString(value);
        }
        return Double.isNaN(value) ? "%nan" : value > 0 ? "%inf" : "%-inf";
    }

    /** Text stays readable, and other bytes are escaped. */
    private void quoted(byte[] bytes) {
        boolean isText = isText(bytes);
        out.append('"');
        for (byte b : bytes) {
            if (b == '"' || b == '\\' || b == '\n' || b == '\t') {
                out.append('\\').append(Syntax.ESCAPES.charAt(Syntax.ESCAPED.indexOf(b)));
            } else if (b < 0 ? !isText : b < ' ' || b == 0x7f) {
                out.append("\\x").append(HexFormat.of().toHexDigits(b));
            } else {
                write(b);
            }
        }
        out.append('"');
    }

    private static boolean isText(byte[] bytes) {
        for (byte b : bytes) {
            if (b < 0) {
                return Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
            }
        }
        return true;
    }

    private void write(int lowByte) {
        out.append((char) (lowByte & 0xff));
    }

    private void binary(YTreeNode node) {
        switch (node.kind()) {
            case STRING -> {
                byte[] bytes = node.ownBytes();
                varint(Syntax.STRING, zigzag(bytes.length));
                out.append(new String(bytes, ISO_8859_1));
            }
            case INT64 -> varint(Syntax.INT64, zigzag(node.longValue()));
            case UINT64 -> varint(Syntax.UINT64, node.longValue());
            case DOUBLE -> littleEndian(Double.doubleToRawLongBits(node.doubleValue()));
            case BOOLEAN -> write(node.boolValue() ? Syntax.TRUE : Syntax.FALSE);
            default -> out.append('#');
        }
    }

    private void littleEndian(long doubleBits) {
        write(Syntax.DOUBLE);
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            write((int) (doubleBits >>> shift));
        }
    }

    private static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    private void varint(int marker, long value) {
        write(marker);
        long rest = value;
        for (; (rest >>> 7) != 0; rest >>>= 7) {
            write((int) rest | 0x80);
        }
        write((int) rest);
    }
}
